package stormglass.build;

import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.ActiveElement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Replaces the methods through which Chicory makes indirect calls.
 *
 * <p>Each of Chicory's has a case for every function of its type, which makes it too long for HotSpot to compile.
 * The table of a Rust module never changes, so ours need cases only for the functions in it.
 */
final class IndirectCalls {
    private static final String PREFIX = "call_indirect_";

    /** For each function type, the function in each slot of the table. */
    private final Map<Integer, SortedMap<Integer, Integer>> slots = new HashMap<>();

    IndirectCalls(WasmModule module) {
        var table = (ActiveElement) module.elementSection().getElement(0);
        int slot = (int) table.offset().getFirst().operand(0);
        for (var entry : table.initializers()) {
            int function = (int) entry.getFirst().operand(0);
            int type = module.functionSection().getFunctionType(function);
            slots.computeIfAbsent(type, key -> new TreeMap<>()).put(slot++, function);
        }
    }

    void rewrite(ClassNode type) {
        type.methods.replaceAll(method -> method.name.startsWith(PREFIX) ? dispatch(method) : method);
    }

    /** The method takes the callee's own arguments, then a slot, a table, the memory and the instance. */
    private MethodNode dispatch(MethodNode old) {
        var functions = slots.getOrDefault(Integer.valueOf(old.name.substring(PREFIX.length())), new TreeMap<>());
        var method = new MethodNode(old.access, old.name, old.desc, null, null);
        var code = new GeneratorAdapter(method, old.access, old.name, old.desc);
        Type[] parameters = code.getArgumentTypes();
        int own = parameters.length - 4;
        Type[] passed = Arrays.copyOf(parameters, own + 2);
        System.arraycopy(parameters, own + 2, passed, own, 2);
        String callee = Type.getMethodDescriptor(code.getReturnType(), passed);

        int[] keys = functions.keySet().stream().mapToInt(Integer::intValue).toArray();
        Label[] cases = Arrays.stream(keys).mapToObj(key -> new Label()).toArray(Label[]::new);
        Label otherwise = new Label();
        code.loadArgs(0, own);
        code.loadArgs(own + 2, 2);
        code.loadArg(own);
        code.visitLookupSwitchInsn(otherwise, keys, cases);
        for (int i = 0; i < keys.length; i++) {
            code.mark(cases[i]);
            CompileCore.invoke(code, functions.get(keys[i]), callee);
            code.returnValue();
        }
        code.mark(otherwise);
        code.throwException(Type.getType(IllegalStateException.class), "indirect call to a function of another type");
        return method;
    }
}
