package statistics;

import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

class Report {
    static void print(FloatArray total, float expected) {
        System.out.println(total.get(0) == expected ? "RESULT ok" : "RESULT mismatch");
    }
}
