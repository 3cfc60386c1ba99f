package particles;

public class Main {
    public static void main(String[] args) throws Exception {
        int count = args.length > 0 ? Integer.parseInt(args[0]) : 512;
        try (Simulation simulation = new Simulation(new State(count))) {
            for (int step = 0; step < 100; step++) {
                if (step == 50) {
                    simulation.setWind(3f);
                }
                simulation.step();
            }
            boolean ok = simulation.position(7) == 200f && simulation.energy() == 9f * count;
            System.out.println(ok ? "RESULT ok" : "RESULT mismatch");
        }
    }
}
