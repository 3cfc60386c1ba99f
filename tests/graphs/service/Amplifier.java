package service;

import uk.ac.manchester.tornado.api.KernelContext;

class Amplifier {
    float gain = 2f;

    void scale(KernelContext context, float[] from, float[] to, int length) {
        if (context.globalIdx < length) {
            to[context.globalIdx] = from[context.globalIdx] * gain;
        }
    }
}
