package stormglass.build;

import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.ActiveDataSegment;
import com.dylibso.chicory.wasm.types.DataSegment;
import com.dylibso.chicory.wasm.types.Global;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the memory and the globals that the module starts with, in the form that FlatMemory reads. */
final class MemoryImage {
    private MemoryImage() {}

    static void write(WasmModule module, Path file) throws IOException {
        try (var out = new DataOutputStream(Files.newOutputStream(file))) {
            out.writeInt(module.memorySection().orElseThrow().getMemory(0).limits().initialPages());
            out.writeInt(module.globalSection().globalCount());
            for (Global global : module.globalSection().globals()) {
                out.writeLong(global.initInstructions().getFirst().operand(0));
            }
            out.writeInt(module.dataSection().dataSegmentCount());
            for (DataSegment segment : module.dataSection().dataSegments()) {
                out.writeInt((int) ((ActiveDataSegment) segment).offsetInstructions().getFirst().operand(0));
                out.writeInt(segment.data().length);
                out.write(segment.data());
            }
        }
    }
}
