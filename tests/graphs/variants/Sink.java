package variants;

import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

interface Sink {
    void accept(FloatArray result);

    class Silent implements Sink {
        @Override
        public void accept(FloatArray result) {}
    }

    class Checker implements Sink {
        @Override
        public void accept(FloatArray result) {
            System.out.println(result.get(200) == 6f ? "RESULT ok" : "RESULT mismatch");
        }
    }
}
