// Virtual calls on objects of known class.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class TemplateMethodShapes {
    abstract static class Shape {
        abstract float area();
        float cost() {
            return 2 * area();
        }
    }

    static class Disc extends Shape {
        final float r;
        Disc(float r) {
            this.r = r;
        }
        float area() {
            return 3.14f * r * r;
        }
    }

    static class Plot extends Shape {
        float area() {
            return (float) Math.floor(Math.random());
        }
    }

    static <S extends Shape> float price(S shape) {
        return shape.cost();
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            Shape s = new Disc(in.get(i));
            out.set(i, price(s));
        }
    }
}
