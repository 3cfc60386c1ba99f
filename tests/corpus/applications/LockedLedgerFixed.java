// LockedLedger, repaired.
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

public class LockedLedgerFixed {
    private static final Object LOCK = new Object();

    static void post(FloatArray ledger, int account, float amount) {
        ledger.set(account, amount);
    }

    public static void compute(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            post(out, i, in.get(i) * 1.02f);
        }
    }
}
