kernel void product(global const float *a, global const float *b, global float *out, int n) {
    local float as[16 * 16];
    local float bs[16 * 16];
    int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int t = 0; t < n; t += 16) {
        as[y * 16 + x] = a[row * n + t + x];
        bs[y * 16 + x] = b[(t + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 16; k++) {
            sum += as[y * 16 + k] * bs[k * 16 + x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[row * n + column] = sum;
}
