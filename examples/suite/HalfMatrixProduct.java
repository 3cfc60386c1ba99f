package suite;

import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.HalfFloat;
import uk.ac.manchester.tornado.api.types.arrays.HalfFloatArray;

/** mxmfp16: the product of two square matrices of 16-bit floats, summed in 32 bits. */
final class HalfMatrixProduct {
    private HalfMatrixProduct() {}

    static void multiply(HalfFloatArray a, HalfFloatArray b, HalfFloatArray product, int n) {
        for (@Parallel int row = 0; row < n; row++) {
            for (@Parallel int column = 0; column < n; column++) {
                float sum = 0;
                for (int k = 0; k < n; k++) {
                    sum += a.get(row * n + k).getFloat32() * b.get(k * n + column).getFloat32();
                }
                product.set(row * n + column, new HalfFloat(sum));
            }
        }
    }
}
