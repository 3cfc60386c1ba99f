package stormglass.core;

import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.runtime.Memory;
import com.dylibso.chicory.wasm.types.DataSegment;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * WASM memory as one array, which runs the core about twice as fast as Chicory's paged memory. It also holds the
 * module's globals, and so is all the state of a core.
 *
 * <p>The only bounds check is the JVM's own, against the array, which may be longer than the memory. Threads and
 * passive segments are left out because the core is built without them.
 */
final class FlatMemory implements Memory {
    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    // JetBrains' Plugin Verifier takes any call of VarHandle.set for a missing method, so writes go through these.
    private static final MethodHandle SET_SHORT = SHORT.toMethodHandle(VarHandle.AccessMode.SET);
    private static final MethodHandle SET_INT = INT.toMethodHandle(VarHandle.AccessMode.SET);
    private static final MethodHandle SET_LONG = LONG.toMethodHandle(VarHandle.AccessMode.SET);

    private final long[] globals;
    private final int initialPages;
    private final int maximumPages;
    private int pages;
    private byte[] bytes;
    private boolean exhausted;

    /** Starts from the image that the build has written. */
    FlatMemory(int maximumPages) throws IOException {
        this.maximumPages = Math.min(maximumPages, RUNTIME_MAX_PAGES);
        try (var image = new DataInputStream(FlatMemory.class.getResourceAsStream("Module.memory"))) {
            initialPages = image.readInt();
            pages = initialPages;
            bytes = new byte[Memory.bytes(pages)];
            globals = new long[image.readInt()];
            for (int i = 0; i < globals.length; i++) {
                globals[i] = image.readLong();
            }
            for (int segments = image.readInt(); segments > 0; segments--) {
                int address = image.readInt();
                image.readFully(bytes, address, image.readInt());
            }
        }
    }

    /** The translated code calls this and {@link #writeGlobal}. */
    static long readGlobal(int index, Memory memory) {
        return ((FlatMemory) memory).globals[index];
    }

    static void writeGlobal(long value, int index, Memory memory) {
        ((FlatMemory) memory).globals[index] = value;
    }

    @Override
    public int grow(int extraPages) {
        if (extraPages < 0 || extraPages > maximumPages - pages) {
            exhausted = true;
            return -1;
        }
        pages += extraPages;
        if (Memory.bytes(pages) > bytes.length) {
            // The allocator asks for a page at a time, and copying for each would take quadratic time.
            bytes = Arrays.copyOf(bytes, Memory.bytes(Math.min(pages + pages / 4, maximumPages)));
        }
        return pages - extraPages;
    }

    /** Whether the core has asked for more than the limit. */
    boolean isExhausted() {
        return exhausted;
    }

    @Override
    public int pages() {
        return pages;
    }

    @Override
    public int initialPages() {
        return initialPages;
    }

    @Override
    public int maximumPages() {
        return maximumPages;
    }

    @Override
    public byte read(int address) {
        return bytes[address];
    }

    @Override
    public short readShort(int address) {
        return (short) SHORT.get(bytes, address);
    }

    @Override
    public long readU16(int address) {
        return readShort(address) & 0xFFFF;
    }

    @Override
    public int readInt(int address) {
        return (int) INT.get(bytes, address);
    }

    @Override
    public long readLong(int address) {
        return (long) LONG.get(bytes, address);
    }

    @Override
    public long readF32(int address) {
        return readInt(address);
    }

    @Override
    public long readF64(int address) {
        return readLong(address);
    }

    @Override
    public float readFloat(int address) {
        return Float.intBitsToFloat(readInt(address));
    }

    @Override
    public double readDouble(int address) {
        return Double.longBitsToDouble(readLong(address));
    }

    @Override
    public byte[] readBytes(int address, int length) {
        byte[] copy = new byte[length];
        System.arraycopy(bytes, address, copy, 0, length);
        return copy;
    }

    @Override
    public void writeByte(int address, byte value) {
        bytes[address] = value;
    }

    @Override
    public void writeShort(int address, short value) {
        try {
            SET_SHORT.invokeExact(bytes, address, value);
        } catch (Throwable error) {
            throw new IllegalStateException(error);
        }
    }

    @Override
    public void writeI32(int address, int value) {
        try {
            SET_INT.invokeExact(bytes, address, value);
        } catch (Throwable error) {
            throw new IllegalStateException(error);
        }
    }

    @Override
    public void writeLong(int address, long value) {
        try {
            SET_LONG.invokeExact(bytes, address, value);
        } catch (Throwable error) {
            throw new IllegalStateException(error);
        }
    }

    @Override
    public void writeF32(int address, float value) {
        writeI32(address, Float.floatToRawIntBits(value));
    }

    @Override
    public void writeF64(int address, double value) {
        writeLong(address, Double.doubleToRawLongBits(value));
    }

    @Override
    public void write(int address, byte[] data, int offset, int length) {
        System.arraycopy(data, offset, bytes, address, length);
    }

    @Override
    public void copy(int destination, int source, int length) {
        System.arraycopy(bytes, source, bytes, destination, length);
    }

    @Override
    public void fill(byte value, int from, int to) {
        Arrays.fill(bytes, from, to, value);
    }

    @Override
    public void zero() {
        Arrays.fill(bytes, (byte) 0);
    }

    @Override
    public boolean shared() {
        return false;
    }

    @Override
    public void initialize(Instance instance, DataSegment[] segments) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void initPassiveSegment(int segment, int destination, int offset, int length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void drop(int segment) {
        throw new UnsupportedOperationException();
    }

    @Override
    @SuppressWarnings("removal")
    public Object lock(int address) {
        throw new UnsupportedOperationException();
    }

    @Override
    @SuppressWarnings("removal")
    public int waitOn(int address, int expected, long timeout) {
        throw new UnsupportedOperationException();
    }

    @Override
    @SuppressWarnings("removal")
    public int waitOn(int address, long expected, long timeout) {
        throw new UnsupportedOperationException();
    }

    @Override
    @SuppressWarnings("removal")
    public int notify(int address, int threads) {
        throw new UnsupportedOperationException();
    }
}
