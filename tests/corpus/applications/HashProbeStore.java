// Open addressing that stores its result and breaks.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class HashProbeStore {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int key = in.get(i);
            out.set(i, -1);
            for (int probe = 0; probe < in.getSize(); probe++) {
                int slot = (key * 31 + probe) & 255;
                if (in.get(slot) == key) {
                    out.set(i, slot);
                    break;
                }
            }
        }
    }
}
