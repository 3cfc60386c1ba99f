// Equalities four chars.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class EqualitiesFourChars {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int v = in.get(i);
            char c = (char) v;
            if (c == 'a' || c == 'e' || c == 'i' || c == 'o') {
                out.set(i, v);
            } else {
                out.set(i, in.get(0));
            }
        }
    }
}
