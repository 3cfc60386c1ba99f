package stormglass.build;

import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.runtime.Memory;
import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.ExternalType;
import java.util.Arrays;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;

/**
 * The host's way in: a class with a static method for each export, which takes its arguments and then the memory.
 *
 * <p>Chicory's own way leads to every function, which doubles the number of methods to load and verify. It also needs
 * an instance, for which the module has to be parsed at each start.
 */
final class Exports {
    private Exports() {}

    static ClassNode of(WasmModule module) {
        var type = new ClassNode();
        type.visit(Opcodes.V11, Opcodes.ACC_PUBLIC, CompileCore.NAME, null, "java/lang/Object", null);
        for (int i = 0; i < module.exportSection().exportCount(); i++) {
            var export = module.exportSection().getExport(i);
            if (export.exportType() == ExternalType.FUNCTION && export.name().startsWith("stormglass_")) {
                var signature = module.functionSection().getFunctionType(export.index(), module.typeSection());
                forward(type, export.name(), export.index(), signature.params().size());
            }
        }
        return type;
    }

    /** Each of our exports takes and returns only addresses and lengths. */
    private static void forward(ClassNode type, String name, int function, int count) {
        Type[] passed = new Type[count + 2];
        Arrays.fill(passed, Type.INT_TYPE);
        passed[count] = Type.getType(Memory.class);
        passed[count + 1] = Type.getType(Instance.class);
        var method = new Method(name, Type.INT_TYPE, Arrays.copyOf(passed, count + 1));
        var code = new GeneratorAdapter(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, method, null, null, type);
        code.loadArgs();
        code.visitInsn(Opcodes.ACONST_NULL);
        CompileCore.invoke(code, function, Type.getMethodDescriptor(Type.INT_TYPE, passed));
        code.returnValue();
    }
}
