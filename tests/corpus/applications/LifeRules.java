// Conway's rules with nested neighbour loops.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

public class LifeRules {
    public static void compute(IntArray in, IntArray out) {
        for (@Parallel int y = 0; y < 16; y++) {
            for (@Parallel int x = 0; x < 16; x++) {
                int alive = 0;
                for (int dy = -1; dy <= 1; dy++) {
                    for (int dx = -1; dx <= 1; dx++) {
                        if (dx == 0 && dy == 0) continue;
                        alive += in.get(((y + dy + 16) % 16) * 16 + (x + dx + 16) % 16) % 3 == 0 ? 1 : 0;
                    }
                }
                out.set(y * 16 + x, alive == 3 || alive == 2 && in.get(y * 16 + x) % 3 == 0 ? 1 : 0);
            }
        }
    }
}
