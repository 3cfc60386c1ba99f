// Arithmetic on an immutable value class.
import java.util.Objects;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class ComplexValueClass {
    static final class Complex {
        final float re, im;
        Complex(float re, float im) {
            this.re = re;
            this.im = im;
        }
        Complex times(Complex o) {
            return new Complex(re * o.re - im * o.im, re * o.im + im * o.re);
        }
        Complex plus(Complex o) {
            return new Complex(re + o.re, im + o.im);
        }
        @Override public String toString() {
            return re + "+" + im + "i";
        }
        @Override public int hashCode() {
            return Objects.hash(re, im);
        }
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            var z = new Complex(in.get(i) / 256, 0.1f);
            var c = new Complex(0.1f, 0.1f);
            out.set(i, z.times(z).plus(c).times(z).re);
        }
    }
}
