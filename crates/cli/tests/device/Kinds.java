import static uk.ac.manchester.tornado.api.math.TornadoMath.abs;

import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.annotations.*;
import uk.ac.manchester.tornado.api.exceptions.Debug;
import uk.ac.manchester.tornado.api.types.HalfFloat;
import uk.ac.manchester.tornado.api.types.arrays.*;
import uk.ac.manchester.tornado.api.types.collections.*;
import uk.ac.manchester.tornado.api.types.images.*;
import uk.ac.manchester.tornado.api.types.matrix.*;
import uk.ac.manchester.tornado.api.types.vectors.*;
import uk.ac.manchester.tornado.api.types.volumes.*;

/** Correct kernels that between them take every family of parameter. */
class Kinds {
    private record Affine(float scale, float shift) {}

    private final FloatArray weights = new FloatArray(16);
    private final float bias = 2;

    private void instance(FloatArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) out.set(i, abs(weights.get(i)) + bias);
    }

    private static void overloaded(Affine map, float[] data) {
        for (@Parallel int i = 0; i < data.length; i++) data[i] = data[i] * map.scale() + map.shift();
    }

    private static void overloaded(byte b, short s, char c, long l, double d, DoubleArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) out.set(i, b + s + c + l + d + i);
    }

    static void arrays(ByteArray b, ShortArray s, CharArray c, LongArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) out.set(i, b.get(i) + s.get(i) + c.get(i));
    }

    static void halves(HalfFloatArray a, HalfFloatArray out) {
        for (@Parallel int i = 0; i < out.getSize(); i++) out.set(i, HalfFloat.add(a.get(i), a.get(i)));
    }

    static void vectors(Float4 offset, VectorFloat4 in, VectorFloat4 out) {
        for (@Parallel int i = 0; i < out.getLength(); i++) out.set(i, Float4.add(in.get(i), offset));
    }

    static void pictures(Matrix2DFloat matrix, ImageFloat3 image) {
        for (@Parallel int y = 0; y < image.Y(); y++) {
            for (@Parallel int x = 0; x < image.X(); x++) image.set(x, y, new Float3(matrix.get(y, x), x, y));
        }
    }

    static void volume(VolumeShort2 volume) {
        for (@Parallel int x = 0; x < volume.X(); x++) volume.set(x, 0, 0, new Short2((short) x, (short) 1));
    }

    static void counter(IntArray in, AtomicInteger count) {
        for (@Parallel int i = 0; i < in.getSize(); i++) in.set(i, Math.min(count.incrementAndGet(), 1));
    }

    static void groups(KernelContext context, IntArray in, IntArray out) {
        int[] tile = context.allocateIntLocalArray(4);
        tile[context.localIdx] = in.get(context.globalIdx);
        context.localBarrier();
        out.set(context.globalIdx, tile[3 - context.localIdx]);
    }

    static void sum(IntArray in, @Reduce IntArray total) {
        for (@Parallel int i = 0; i < in.getSize(); i++) total.set(0, total.get(0) + in.get(i));
    }

    static void supplied(IntArray in, IntArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            if (in.get(i) == 123456) {
                Debug.printf("found %d\n", i);
                out.set(i, -1);
            }
        }
    }

    static Map<String, Object> setUp(int size) {
        IntArray in = new IntArray(size);
        in.set(3, 123456);
        return Map.of("in", in);
    }
}
