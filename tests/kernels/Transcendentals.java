import uk.ac.manchester.tornado.api.annotations.Parallel;

/** Its results must be the same natively and in WASM. */
class Transcendentals {
    static void all(double[] in, double[] out) {
        for (@Parallel int i = 0; i < 64; i++) {
            double x = in[i], far = 1000 * x, size = Math.abs(far);
            double[] results = {
                Math.exp(x), Math.expm1(x), Math.log(size), Math.log10(size), Math.log1p(size), Math.cbrt(far),
                Math.pow(size, x), Math.hypot(x, far), Math.sin(far), Math.cos(far), Math.tan(far), Math.asin(x / 2),
                Math.acos(x / 2), Math.atan(far), Math.atan2(x, 0.3), Math.sinh(x), Math.cosh(x), Math.tanh(x),
                Math.fma(x, far, 0.1), far % 0.7,
            };
            for (int k = 0; k < results.length; k++) {
                out[i * results.length + k] = results[k];
            }
        }
    }
}
