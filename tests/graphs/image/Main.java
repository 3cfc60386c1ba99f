package image;

import java.util.Arrays;
import java.util.List;

public class Main {
    public static void main(String[] args) throws Exception {
        boolean ok = true;
        for (Filter filter : List.of(new Brighten(), new Mirror())) {
            int[] pixels = filter.apply(40, 24);
            ok &= Arrays.stream(pixels).allMatch(pixel -> pixel == filter.expected());
        }
        System.out.println(ok ? "RESULT ok" : "RESULT mismatch");
    }
}
