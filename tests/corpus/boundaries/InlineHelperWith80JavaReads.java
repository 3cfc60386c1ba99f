// Inline helper with80 java reads.
import uk.ac.manchester.tornado.api.annotations.Parallel;

public class InlineHelperWith80JavaReads {
    public static void compute(int[] in, int[] out) {
        for (@Parallel int i = 0; i < in.length; i++) {
            out[i] = gather(in, i);
        }
    }

    static int gather(int[] in, int i) {
        int sum = 0;
        sum += in[(i + 1) & 255];
        sum += in[(i + 2) & 255];
        sum += in[(i + 3) & 255];
        sum += in[(i + 4) & 255];
        sum += in[(i + 5) & 255];
        sum += in[(i + 6) & 255];
        sum += in[(i + 7) & 255];
        sum += in[(i + 8) & 255];
        sum += in[(i + 9) & 255];
        sum += in[(i + 10) & 255];
        sum += in[(i + 11) & 255];
        sum += in[(i + 12) & 255];
        sum += in[(i + 13) & 255];
        sum += in[(i + 14) & 255];
        sum += in[(i + 15) & 255];
        sum += in[(i + 16) & 255];
        sum += in[(i + 17) & 255];
        sum += in[(i + 18) & 255];
        sum += in[(i + 19) & 255];
        sum += in[(i + 20) & 255];
        sum += in[(i + 21) & 255];
        sum += in[(i + 22) & 255];
        sum += in[(i + 23) & 255];
        sum += in[(i + 24) & 255];
        sum += in[(i + 25) & 255];
        sum += in[(i + 26) & 255];
        sum += in[(i + 27) & 255];
        sum += in[(i + 28) & 255];
        sum += in[(i + 29) & 255];
        sum += in[(i + 30) & 255];
        sum += in[(i + 31) & 255];
        sum += in[(i + 32) & 255];
        sum += in[(i + 33) & 255];
        sum += in[(i + 34) & 255];
        sum += in[(i + 35) & 255];
        sum += in[(i + 36) & 255];
        sum += in[(i + 37) & 255];
        sum += in[(i + 38) & 255];
        sum += in[(i + 39) & 255];
        sum += in[(i + 40) & 255];
        sum += in[(i + 41) & 255];
        sum += in[(i + 42) & 255];
        sum += in[(i + 43) & 255];
        sum += in[(i + 44) & 255];
        sum += in[(i + 45) & 255];
        sum += in[(i + 46) & 255];
        sum += in[(i + 47) & 255];
        sum += in[(i + 48) & 255];
        sum += in[(i + 49) & 255];
        sum += in[(i + 50) & 255];
        sum += in[(i + 51) & 255];
        sum += in[(i + 52) & 255];
        sum += in[(i + 53) & 255];
        sum += in[(i + 54) & 255];
        sum += in[(i + 55) & 255];
        sum += in[(i + 56) & 255];
        sum += in[(i + 57) & 255];
        sum += in[(i + 58) & 255];
        sum += in[(i + 59) & 255];
        sum += in[(i + 60) & 255];
        sum += in[(i + 61) & 255];
        sum += in[(i + 62) & 255];
        sum += in[(i + 63) & 255];
        sum += in[(i + 64) & 255];
        sum += in[(i + 65) & 255];
        sum += in[(i + 66) & 255];
        sum += in[(i + 67) & 255];
        sum += in[(i + 68) & 255];
        sum += in[(i + 69) & 255];
        sum += in[(i + 70) & 255];
        sum += in[(i + 71) & 255];
        sum += in[(i + 72) & 255];
        sum += in[(i + 73) & 255];
        sum += in[(i + 74) & 255];
        sum += in[(i + 75) & 255];
        sum += in[(i + 76) & 255];
        sum += in[(i + 77) & 255];
        sum += in[(i + 78) & 255];
        sum += in[(i + 79) & 255];
        sum += in[(i + 80) & 255];
        return sum;
    }
}
