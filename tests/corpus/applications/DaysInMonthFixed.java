// DaysInMonth, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class DaysInMonthFixed {
    static int days(int month) {
        return month == 2 ? 28 : 30 + ((month + (month >> 3)) & 1);
    }

    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            out.set(i, days(1 + (in.get(i) & 0xFF) % 12));
        }
    }
}
