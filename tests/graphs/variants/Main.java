package variants;

public class Main {
    public static void main(String[] args) {
        Saxpy.Style style = Saxpy.Style.valueOf(System.getProperty("style", "CONTEXT"));
        Saxpy saxpy = new Saxpy(style, 256);
        saxpy.run();
        saxpy.x.init(2f);
        saxpy.run();
        Sink sink = args.length > 0 ? new Sink.Silent() : new Sink.Checker();
        sink.accept(saxpy.y);
    }
}
