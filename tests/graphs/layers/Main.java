package layers;

public class Main {
    record Config(int width, int depth, int groupSize) {}

    public static void main(String[] args) throws Exception {
        Config config = new Config(192, 3, 64); //~ local => Config config = new Config(192, 3, 128);
        Network network = new Network(config);
        boolean ok = network.forward(1f) == 11f && network.forward(2f) == 19f;
        System.out.println(ok ? "RESULT ok" : "RESULT mismatch");
    }
}
