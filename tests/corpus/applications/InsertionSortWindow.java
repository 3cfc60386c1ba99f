// Insertion sort of a private window.
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.types.arrays.*;

public class InsertionSortWindow {
    private static final int N = 5;

    static void sort(float[] w) {
        for (int a = 1; a < w.length; a++) {
            float key = w[a];
            int b = a - 1;
            while (b >= 0 && w[b] > key) {
                w[b + 1] = w[b];
                b--;
            }
            w[b + 1] = key;
        }
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            float[] w = new float[N];
            for (int k = 0; k < N; k++) {
                w[k] = in.get((i * 37 + k * 91) & 255);
            }
            sort(w);
            out.set(i, w[N / 2]);
        }
    }
}
