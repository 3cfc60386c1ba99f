// Kernels that do one thing as fast as the device can. REAL is a vector type, and READS a count.

__kernel void fill(__global float4 *data) {
    data[get_global_id(0)] = (float4) ((float) (get_global_id(0) % 1021));
}

__kernel void copy(__global const float4 *from, __global float4 *to) {
    to[get_global_id(0)] = from[get_global_id(0)];
}

// The mask keeps all reads within the start of the buffer, and so decides whether they hit the cache.
__kernel void scan(__global const float4 *from, __global float4 *to, uint mask) {
    uint at = get_group_id(0) * get_local_size(0) * READS + get_local_id(0);
    float4 sum = 0;
    for (int i = 0; i < READS; i++) {
        sum += from[(at + i * get_local_size(0)) & mask];
    }
    // This never holds, but the compiler cannot know that.
    if (sum.x + sum.y + sum.z + sum.w < 0) {
        to[0] = sum;
    }
}

// Eight independent chains of multiply-adds keep every pipeline full.
__kernel void compute(__global REAL *to, uint rounds) {
    REAL factor = to[0], term = to[1];
    REAL a = to[2] + (REAL) (get_global_id(0)), b = a + 1, c = a + 2, d = a + 3;
    REAL e = a + 4, f = a + 5, g = a + 6, h = a + 7;
    #pragma unroll 8
    for (uint i = 0; i < rounds; i++) {
        a = a * factor + term; b = b * factor + term; c = c * factor + term; d = d * factor + term;
        e = e * factor + term; f = f * factor + term; g = g * factor + term; h = h * factor + term;
    }
    REAL sum = a + b + c + d + e + f + g + h;
    if (any(sum < 0)) {
        to[3] = sum;
    }
}
