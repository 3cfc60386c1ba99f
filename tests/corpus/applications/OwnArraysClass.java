// Classes of the program's own named Arrays and System.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class OwnArraysClass {
    static class Arrays {
        static void sort(int[] p) {
            if (p[0] > p[1]) {
                int t = p[0];
                p[0] = p[1];
                p[1] = t;
            }
        }
    }

    static class Random {
        static int next(int v) {
            return v * 75 % 65537;
        }
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int[] pair = {Random.next(in.get(i)), 9000};
            Arrays.sort(pair);
            out.set(i, pair[1] - pair[0]);
        }
    }
}
