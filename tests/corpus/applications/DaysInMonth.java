// A switch with shared labels.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class DaysInMonth {
    static int days(int month) {
        switch (month) {
            case 4: case 6: case 9: case 11: return 30;
            case 2: return 28;
            default: return 31;
        }
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, days(1 + (in.get(i) & 0xFF) % 12));
        }
    }
}
