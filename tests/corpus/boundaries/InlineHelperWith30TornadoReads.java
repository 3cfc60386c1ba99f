// Inline helper with30 tornado reads.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class InlineHelperWith30TornadoReads {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, gather(in, i));
        }
    }

    static int gather(IntArray in, int i) {
        int sum = 0;
        sum += in.get((i + 1) & 255);
        sum += in.get((i + 2) & 255);
        sum += in.get((i + 3) & 255);
        sum += in.get((i + 4) & 255);
        sum += in.get((i + 5) & 255);
        sum += in.get((i + 6) & 255);
        sum += in.get((i + 7) & 255);
        sum += in.get((i + 8) & 255);
        sum += in.get((i + 9) & 255);
        sum += in.get((i + 10) & 255);
        sum += in.get((i + 11) & 255);
        sum += in.get((i + 12) & 255);
        sum += in.get((i + 13) & 255);
        sum += in.get((i + 14) & 255);
        sum += in.get((i + 15) & 255);
        sum += in.get((i + 16) & 255);
        sum += in.get((i + 17) & 255);
        sum += in.get((i + 18) & 255);
        sum += in.get((i + 19) & 255);
        sum += in.get((i + 20) & 255);
        sum += in.get((i + 21) & 255);
        sum += in.get((i + 22) & 255);
        sum += in.get((i + 23) & 255);
        sum += in.get((i + 24) & 255);
        sum += in.get((i + 25) & 255);
        sum += in.get((i + 26) & 255);
        sum += in.get((i + 27) & 255);
        sum += in.get((i + 28) & 255);
        sum += in.get((i + 29) & 255);
        sum += in.get((i + 30) & 255);
        return sum;
    }
}
