package stormglass;

import java.util.ArrayList;
import java.util.List;
import uk.ac.manchester.tornado.api.TornadoDeviceMap;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.common.TornadoDevice;

/** Lists the devices as TornadoVM numbers them, on every backend. */
public final class DevicesJob implements Job.Handler {
    record Device(String index, String backend, String name, Object kind, String platform, long globalMemory,
            long localMemory, long largestAllocation, long[] workItemSizes) {}

    @Override
    public Object run(Job job) throws Job.Failure {
        job.phase("start");
        Worker.awaitTornado();
        return all();
    }

    static Device describe(String index) throws Job.Failure {
        List<Device> devices = all();
        List<String> choices = devices.stream().map(it -> it.index + " (" + it.name + ")").toList();
        String refusal = "there is no device " + index + "; choose from " + String.join(", ", choices);
        return devices.stream().filter(it -> it.index.equals(index)).findAny()
                .orElseThrow(() -> new Job.Failure("device", refusal));
    }

    private static List<Device> all() {
        List<Device> devices = new ArrayList<>();
        TornadoDeviceMap map = TornadoExecutionPlan.getTornadoDeviceMap();
        for (int backend = 0; backend < map.getNumBackends(); backend++) {
            List<TornadoDevice> found = map.getAllBackends().get(backend).getAllDevices();
            for (int at = 0; at < found.size(); at++) {
                TornadoDevice device = found.get(at);
                devices.add(new Device(backend + ":" + at, device.getTornadoVMBackend().name(),
                        device.getPhysicalDevice().getDeviceName().trim(), device.getDeviceType(),
                        device.getPlatformName(), device.getMaxGlobalMemory(), device.getDeviceLocalMemorySize(),
                        device.getMaxAllocMemory(), device.getDeviceMaxWorkgroupDimensions()));
            }
        }
        return devices;
    }
}
