import java.util.Arrays;
import java.util.Random;
import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.annotations.Reduce;

/** Kernels in which most families of rewrites have something to do. The main prints their results on edge values. */
@SuppressWarnings("lossy-conversions")
public final class Equivalents {
    private static final int WIDTH = 24;
    private static final int[][] TABLE = {{3, 0, -1}, {4, 1, 5}};

    record Pair(int low, int high) {}

    static final class Point {
        final int x;
        final long y;

        Point(int x, long y) {
            this.x = x;
            this.y = y;
        }

        Point turned() {
            return new Point((int) -y, x + 1L);
        }
    }

    private Equivalents() {}

    static long integers(int a, int b) {
        long wide = (long) a * b + a;
        int divisor = b == 0 ? 8 : b;
        int shifted = a;
        shifted >>>= b;
        shifted /= 4;
        shifted *= 0x01000193;
        long sum = (a >>> 7) + (a >>> b) + (wide >>> b) + a / 2 + a / divisor + wide / 16 + wide / divisor + shifted;
        sum = sum * 31 + ((byte) a & 0xFF) + ((short) b & 0xFFFF) + (a & 0xFFFFFFFFL) + ((char) a - '0');
        sum = sum * 31 + Math.ceilDiv(a, divisor) + Long.remainderUnsigned(wide * b, (long) divisor << a % 2 * 31 | 1);
        sum = sum * 31 + Math.floorDiv(a, divisor) + 3L * Math.floorMod(a, divisor) + Math.floorMod(wide, divisor);
        return sum * 31 + Math.abs(a) + Math.min(a, b) + Math.max(wide, 5) + Math.clamp(a, -9, 9);
    }

    static long bits(int a, int b) {
        long wide = (long) a << 32 ^ b;
        long sum = Integer.rotateLeft(a, b) + 3L * Integer.rotateRight(a, b) + Long.rotateLeft(wide, a);
        sum = sum * 31 + Integer.numberOfLeadingZeros(a) + 64L * Long.numberOfTrailingZeros(wide);
        sum = sum * 31 + Integer.highestOneBit(a) + Integer.reverse(b) + Long.reverseBytes(wide);
        sum = sum * 31 + Integer.signum(a) + 3L * Integer.compare(a, b) + 9L * Integer.compareUnsigned(a, b);
        return sum * 31 + Math.multiplyHigh(wide, wide * 77 + 1) + Byte.toUnsignedLong((byte) a);
    }

    static long reals(int a, int b) {
        float x = a % 100_000 / 8f;
        long sum = Math.round(x) + Math.round(a * 4097.5) + (long) (a * 1e6) + (int) (a * 3.5f) + (long) Math.rint(x);
        sum = sum * 31 + (int) (x % 2.5f * 8) + (int) Math.ceil(x) + Float.floatToRawIntBits(b / 3f);
        sum = sum * 31 + (int) (Float.intBitsToFloat(b & 0x3FFFFFFF) * 1e9f) + (int) (x * x + x * 2);
        return sum * 31 + (int) Math.max(x, Float.NEGATIVE_INFINITY) + (int) (1000 * Math.cos(x));
    }

    static int search(int[] in, int from, int wanted) {
        int last;
        rows:
        for (int row = 0; ; row++) {
            last = row;
            if (row == 5) {
                break;
            }
            for (int k = row; k < 8 && in[(from + k) % in.length] != 7; k++) {
                int value = in[(from + k) % in.length] & 7;
                if (value == 1) continue rows;
                if (value > 4) {
                    if (value == (wanted & 7)) return 100 * row + k;
                    if (value == 6) break rows;
                    last++;
                }
                wanted += last;
            }
            wanted--;
        }
        return -last - wanted;
    }

    @SuppressWarnings("fallthrough")
    static int choose(int a, int b) {
        int result = 0;
        switch (a & 7) {
            case 0:
                result += 5;
            default:
                if (b < 0) break;
                result += 7;
            case 3, 4:
                result *= 3;
                break;
            case 5:
                return b;
        }
        int block = switch (b & 3) {
            case 1 -> {
                if (a > 0) yield 4;
                yield 6;
            }
            default -> a;
        };
        return result + block + switch (a % 3) { case 0, -1 -> 1; case 2 -> b; default -> 9; };
    }

    static int loops(int a, int b) {
        int k = 0;
        int previous = 0;
        int current = a;
        do {
            int next = previous + current;
            previous = current;
            current = next;
        } while (current % 5 != 0 && ++k < 6);
        int total;
        if (b > 0) {
            for (total = 0; k < 9; k++) total += k;
        } else {
            total = 1;
            while (k-- > 0 || total < 3) total *= 2;
        }
        Pair pair = new Pair(a, b);
        for (int trip = 0; trip < 3; trip++) {
            if (pair.low() > trip) pair = new Pair(pair.high(), pair.low() / 3);
        }
        Point point = new Point(a, b);
        for (int trip = 0; trip < 3; trip++) {
            if (point.x > trip) point = point.turned();
        }
        total += point.x * 5 + (int) point.y;
        return total + previous + pair.low() - pair.high();
    }

    static int stir(byte[] state, int[] row, int a) {
        a &= 1;
        state[a] ^= (byte) row[a];
        if (state[a] < 0) return a;
        return state[0] + row.length;
    }

    static int copies(int a, int b) {
        int[] now = new int[3];
        int[] next = new int[3];
        for (int trip = 0; trip < (a & 3); trip++) {
            next[trip] = now[b & 1] + b;
            int[] old = now;
            now = next;
            next = old;
        }
        int[] own = {a, b, now[1]};
        int[] same = own.clone();
        int[] longer = Arrays.copyOf(own, 4);
        same[0]++;
        return own[0] + 3 * same[a & 1] + longer[b & 3] + Math.getExponent(a / 7f) + (int) Math.scalb(9f, b % 9);
    }

    static int arrays(int a, int b) {
        byte[] small = new byte[4], spare = {1, 2};
        boolean[] seen = new boolean[4];
        int[][] grid = new int[2][3];
        small[a & 3] = (byte) b;
        small[b & 3] += 100;
        seen[a & 3] = true;
        grid[a & 1][b & 1] = TABLE[b & 1][a & 1];
        seen[b & 3] ^= a > 0 && seen[1];
        for (int[] row : TABLE) b += row[a & 1] + spare[a & 1];
        int stirred = stir(small, TABLE[a & 1], b);
        return stirred + copies(a, b) + small[1] + (seen[b & 3] ? grid[0].length : grid.length) + grid[1][0];
    }

    static void all(int[] in, short[] narrow, long[] out) {
        for (@Parallel int at = 3; at < in.length; at += 2) {
            int a = in[at];
            int b = in[at - 1];
            long sum = integers(a, b) * 31 + bits(a, b);
            sum = (sum * 31 + reals(a, b)) * 31 + search(in, at, a);
            narrow[at] += narrow[at - 1] * 3;
            out[at] = ((sum * 31 + choose(a, b)) * 31 + loops(a, b)) * 31 + arrays(a, b) + narrow[at];
        }
    }

    static void sum(int[] in, int count, @Reduce long[] total) {
        for (@Parallel int at = 1; at < count; at++) {
            int value = in[at];
            if (value == 7) continue;
            for (int k = 0; k < (value & 3); k++) total[0] -= value;
            total[0] = total[0] + value + in[at - 1];
        }
    }

    static void greatest(int[] in, @Reduce int[] best) {
        for (@Parallel int at = 0; at < in.length; at++) {
            if (in[at] < -200) best[0] = Math.max(best[0], in[at]);
        }
    }

    static void weigh(int[] in, int scale, @Reduce int[] total) {
        int limit = scale + 3;
        for (@Parallel int at = 0; at < in.length; at++) {
            int steps = 0;
            while (steps < limit && steps * steps < in[at]) steps++;
            total[0] += steps * scale;
        }
    }

    public static void main(String[] args) {
        int[] edges = {0, 1, -1, 2, -2, 7, -8, 31, 32, 33, 64, 127, 128, -128, 255, 32768, -32769, 1 << 30,
            Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE + 1};
        Random random = new Random(16);
        int[] in = new int[WIDTH * 400];
        short[] narrow = new short[in.length];
        for (int at = 0; at < in.length; at++) {
            in[at] = random.nextInt(4) == 0 ? random.nextInt() : edges[random.nextInt(edges.length)];
            narrow[at] = (short) in[at];
        }
        long[] out = new long[in.length];
        all(in, narrow, out);
        long[] total = {5};
        sum(in, in.length - 3, total);
        int[] best = {Integer.MIN_VALUE};
        greatest(in, best);
        int[] weight = {3};
        weigh(in, 2, weight);
        System.out.println(Arrays.hashCode(out) + " " + total[0] + " " + best[0] + " " + weight[0]);
    }
}
