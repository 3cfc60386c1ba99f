package statistics;

import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.matrix.Matrix2DFloat;

public class Main {
    enum Kind { SUM, SQUARES }

    public static void main(String[] args) throws Exception {
        Matrix2DFloat table = new Matrix2DFloat(16, 16);
        table.fill(2f);
        Kind kind = Boolean.getBoolean("sum") ? Kind.SUM : Kind.SQUARES;
        FloatArray total = Statistics.total(table, kind, 2);
        Report.print(total, 4096f);
    }
}
