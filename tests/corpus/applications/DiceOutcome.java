// A switch with one label for each arm.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class DiceOutcome {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            int payout = switch (Math.floorMod(in.get(i), 5)) {
                case 0 -> 0;
                case 1 -> i;
                case 2 -> {
                    int twice = 2 * i;
                    yield twice + 1;
                }
                case 3 -> -i;
                default -> 100;
            };
            out.set(i, payout);
        }
    }
}
