import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class EachCase {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            int a = 1;
            switch (v & 3) {
                case 0 -> {
                    for (int k = 0; k < (v & 7) + 1; k++) {
                        a += in.get(k);
                    }
                }
                case 1 -> {
                    for (int k = 0; k < (v & 7) + 1; k++) {
                        a += in.get(k);
                    }
                    a *= 2;
                }
                default -> {
                    for (int k = 0; k < (v & 7) + 1; k++) {
                        a += in.get(k);
                    }
                    a *= 3;
                }
            }
            out.set(i, a);
        }
    }
}
