import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Kernels whose threads cooperate through local memory. */
class Groups {
    static void tiledProduct(KernelContext c, FloatArray a, FloatArray b, FloatArray out, int n) {
        float[] as = c.allocateFloatLocalArray(16 * 16);
        float[] bs = c.allocateFloatLocalArray(16 * 16);
        int x = c.localIdx, y = c.localIdy;
        int col = c.groupIdx * 16 + x, row = c.groupIdy * 16 + y;
        float sum = 0;
        for (int t = 0; t < n / 16; t++) {
            as[y * 16 + x] = a.get(row * n + t * 16 + x); // out-of-bounds 0: as[y * 16 + x + 1] = a.get(row * n + x);
            bs[y * 16 + x] = b.get((t * 16 + y) * n + col); // data-race 0 3: bs[y] = b.get((t * 16 + y) * n + col);
            c.localBarrier(); // data-race 2:
            for (int k = 0; k < 16; k++) { // out-of-bounds 1: for (int k = 0; k <= 16; k++) {
                sum += as[y * 16 + k] * bs[k * 16 + x];
            }
            c.localBarrier(); // data-race -2:
        }
        out.set(row * n + col, sum); // data-race 0: out.set(row * n + x, sum);
    }

    static void guardedProduct(KernelContext c, FloatArray a, FloatArray b, FloatArray out, int m, int n, int k) {
        float[] as = c.allocateFloatLocalArray(64);
        float[] bs = c.allocateFloatLocalArray(64);
        int x = c.localIdx, y = c.localIdy, col = c.globalIdx, row = c.globalIdy;
        float sum = 0;
        for (int t = 0; t < k; t += 8) {
            as[y * 8 + x] = row < m && t + x < k ? a.get(row * k + t + x) : 0;
            bs[y * 8 + x] = col < n && t + y < k ? b.get((t + y) * n + col) : 0;
            c.localBarrier(); // divergent-barrier 0: if (x <= y) c.localBarrier();
            for (int i = 0; i < 8; i++) {
                sum += as[y * 8 + i] * bs[i * 8 + x];
            }
            c.localBarrier(); // data-race -2:
        }
        if (row < m && col < n) {
            out.set(row * n + col, sum);
        }
    }

    static void flatTiles(KernelContext c, IntArray in, IntArray out) {
        int[] tile = c.allocateIntLocalArray(72);
        int x = c.localIdx % 8, y = c.localIdx / 8;
        tile[y * 9 + x] = in.get(c.globalIdx);
        c.localBarrier(); // data-race 1:
        out.set(c.globalIdx, tile[x * 9 + y]); // out-of-bounds 0: out.set(c.globalIdx, tile[x * 10 + y]);
    }

    static void transpose(KernelContext c, FloatArray in, FloatArray out, int width, int height) {
        float[] tile = c.allocateFloatLocalArray(16 * 17);
        tile[c.localIdy * 17 + c.localIdx] = in.get(c.globalIdy * width + c.globalIdx);
        c.localBarrier(); // data-race 2:
        int x = c.groupIdy * 16 + c.localIdx, y = c.groupIdx * 16 + c.localIdy;
        out.set(y * height + x, tile[c.localIdx * 17 + c.localIdy]);
    }

    static void inclusiveScan(KernelContext c, IntArray in, IntArray out) {
        int id = c.localIdx;
        int[] sums = c.allocateIntLocalArray(64);
        sums[id] = in.get(c.globalIdx);
        c.localBarrier(); // data-race 2:
        for (int d = 1; d < 64; d <<= 1) { // divergent-barrier 2: for (int d = 1; d <= id; d <<= 1) {
            int left = id >= d ? sums[id - d] : 0; // out-of-bounds 0: int left = id >= d - 1 ? sums[id - d] : 0;
            c.localBarrier(); // data-race -1:
            sums[id] += left;
            c.localBarrier(); // data-race -3:
        }
        out.set(c.globalIdx, sums[id]);
    }

    static void doubleBufferedScan(KernelContext c, IntArray in, IntArray out) {
        int id = c.localIdx, from = 0;
        int[] sums = c.allocateIntLocalArray(128);
        sums[id] = in.get(c.globalIdx);
        c.localBarrier();
        for (int d = 1; d < 64; d *= 2) {
            int to = 64 - from; // data-race 1: int to = from;
            sums[to + id] = sums[from + id] + (id >= d ? sums[from + id - d] : 0);
            c.localBarrier(); // data-race -1:
            from = to;
        }
        out.set(c.globalIdx, sums[from + id]);
    }

    static void sweepScan(KernelContext c, IntArray in, IntArray out) {
        int id = c.localIdx, offset = 1;
        int[] tree = c.allocateIntLocalArray(128);
        tree[2 * id] = in.get(2 * c.globalIdx);
        tree[2 * id + 1] = in.get(2 * c.globalIdx + 1);
        for (int d = 64; d > 0; d >>= 1) {
            c.localBarrier(); // data-race 2:
            if (id < d) { // out-of-bounds 1: if (id <= d) {
                tree[offset * (2 * id + 2) - 1] += tree[offset * (2 * id + 1) - 1];
            }
            offset *= 2;
        }
        if (id == 0) {
            tree[127] = 0;
        }
        for (int d = 1; d < 128; d *= 2) {
            offset >>= 1;
            c.localBarrier();
            if (id < d) {
                int left = offset * (2 * id + 1) - 1, right = left + offset, kept = tree[left];
                tree[left] = tree[right];
                tree[right] += kept;
            }
        }
        c.localBarrier();
        out.set(2 * c.globalIdx, tree[2 * id]);
        out.set(2 * c.globalIdx + 1, tree[2 * id + 1]);
    }

    static void treeSum(KernelContext c, FloatArray in, FloatArray sums) {
        int id = c.localIdx;
        float[] part = c.allocateFloatLocalArray(256);
        part[id] = c.globalIdx < in.getSize() ? in.get(c.globalIdx) : 0; // uninitialised-read 4: if (id > 0) part[id] = 1;
        for (int s = c.localGroupSizeX / 2; s > 0; s /= 2) {
            c.localBarrier(); // divergent-barrier 0: if (id < s) c.localBarrier();
            if (id < s) { // data-race 1: if (id < 2 * s && id + s < c.localGroupSizeX) {
                part[id] += part[id + s];
            }
        }
        if (id == 0) {
            sums.set(c.groupIdx, part[0]); // data-race 0: sums.set(0, sums.get(0) + part[0]);
        }
    }

    static void haloStencil(KernelContext c, FloatArray in, FloatArray out) {
        float[] tile = c.allocateFloatLocalArray(66);
        int id = c.localIdx, at = c.globalIdx;
        tile[id + 1] = in.get(at);
        if (id == 0) {
            tile[0] = at > 0 ? in.get(at - 1) : 0; // out-of-bounds 0: tile[0] = in.get(at - 1);
        }
        if (id == 63) { // uninitialised-read 4: if (id == 64) {
            tile[65] = at + 1 < in.getSize() ? in.get(at + 1) : 0; // out-of-bounds 0: tile[65] = at < in.getSize() ? in.get(at + 1) : 0;
        }
        c.localBarrier(); // data-race 1:
        out.set(at, tile[id] + tile[id + 1] + tile[id + 2]);
    }

    static void localHistogram(KernelContext c, IntArray in, IntArray out) {
        int[] bins = c.allocateIntLocalArray(16);
        if (c.localIdx < 16) {
            bins[c.localIdx] = 0; // uninitialised-read 3 6:
        }
        c.localBarrier(); // data-race 1 -2:
        c.atomicAdd(bins, in.get(c.globalIdx) & 15, 1); // data-race 0: bins[in.get(c.globalIdx) & 15]++;
        c.localBarrier(); // data-race 2:
        if (c.localIdx < 16) {
            c.atomicAdd(out, c.localIdx, bins[c.localIdx]); // data-race 0: out.set(c.localIdx, bins[c.localIdx]);
        }
    }

    static void evenGroupsOnly(KernelContext c, IntArray in, IntArray out) {
        int[] tile = c.allocateIntLocalArray(64);
        tile[c.localIdx] = in.get(c.globalIdx);
        if (c.globalIdx / 64 % 2 == 0) { // divergent-barrier 1: if (c.globalIdx / 32 % 2 == 0) {
            c.localBarrier();
            out.set(c.globalIdx, tile[(c.localIdx + 1) % 64]); // out-of-bounds 0: out.set(c.globalIdx, tile[c.localIdx + 1]);
        } else {
            out.set(c.globalIdx, tile[c.localIdx]);
        }
    }

    static void agreedFlag(KernelContext c, IntArray in, IntArray out) {
        int[] tile = c.allocateIntLocalArray(64);
        tile[c.localIdx] = in.get(c.globalIdx);
        c.localBarrier();
        int first = tile[0]; // divergent-barrier 2: int first = tile[c.localIdx];
        if (first % 2 == 0) {
            c.localBarrier();
            tile[c.localIdx] *= 2;
        }
        c.localBarrier();
        out.set(c.globalIdx, tile[63 - c.localIdx]);
    }

    static void roundsByGroup(KernelContext c, IntArray in, IntArray out) {
        int[] ring = c.allocateIntLocalArray(64);
        int value = in.get(c.globalIdx);
        for (int round = 0; round <= c.groupIdx; round++) { // divergent-barrier 8: for (int round = 0; round <= c.localIdx % 3; round++) {
            value = rotate(c, ring, value);
        }
        out.set(c.globalIdx, value);
    }

    static int rotate(KernelContext c, int[] ring, int value) {
        ring[c.localIdx] = value;
        c.localBarrier();
        int next = ring[(c.localIdx + 1) & 63];
        c.localBarrier(); // data-race -1:
        return next;
    }

    static void bitonicSort(KernelContext c, IntArray data) {
        int id = c.localIdx;
        int[] keys = c.allocateIntLocalArray(64);
        keys[id] = data.get(c.globalIdx);
        c.localBarrier();
        for (int k = 2; k <= 64; k <<= 1) { // out-of-bounds 3: for (int k = 2; k <= 128; k <<= 1) {
            for (int j = k >> 1; j > 0; j >>= 1) {
                int other = id ^ j;
                if (other > id && keys[id] > keys[other] == ((id & k) == 0)) {
                    int kept = keys[id];
                    keys[id] = keys[other];
                    keys[other] = kept;
                }
                c.localBarrier(); // data-race -5:
            }
        }
        data.set(c.globalIdx, keys[id]);
    }

    static void rowSums(KernelContext c, FloatArray matrix, FloatArray sums, int rows, int columns, int groupSize) {
        int row = c.groupIdx, id = c.localIdx;
        if (row >= rows) { // divergent-barrier 9: if (row >= rows || id > 20) {
            return;
        }
        float[] part = c.allocateFloatLocalArray(groupSize);
        part[id] = 0; // uninitialised-read 2:
        for (int j = id; j < columns; j += groupSize) {
            part[id] += matrix.get(row * columns + j);
        }
        for (int s = groupSize / 2; s > 0; s >>= 1) {
            c.localBarrier();
            if (id < s) {
                part[id] += part[id + s];
            }
        }
        if (id == 0) {
            sums.set(row, part[0]);
        }
    }

    static void neighbourInGroup(KernelContext c, IntArray in, IntArray out) {
        in.set(c.globalIdx, in.get(c.globalIdx) * 3 + 1);
        c.globalBarrier();
        out.set(c.globalIdx, in.get(c.globalIdx ^ 1)); // data-race 0: out.set(c.globalIdx, in.get(c.globalIdx ^ 64));
    }

    static void gridStride(KernelContext c, FloatArray data) {
        for (int i = c.globalIdx; i < data.getSize(); i += c.globalGroupSizeX) { // data-race 1: for (int i = c.globalIdx; i < data.getSize(); i += c.localGroupSizeX) {
            data.set(i, data.get(i) + 1);
        }
    }
}
