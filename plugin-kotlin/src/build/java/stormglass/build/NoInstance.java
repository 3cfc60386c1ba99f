package stormglass.build;

import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Lets a function run with null for Chicory's instance, which takes long to make, by keeping globals in the memory. */
final class NoInstance {
    private NoInstance() {}

    static void rewrite(MethodNode function) {
        for (var instruction : function.instructions) {
            if (!(instruction instanceof MethodInsnNode call) || call.name.matches("func_.*|call_indirect_.*")) {
                continue;
            }
            if (call.name.equals("readGlobal") || call.name.equals("writeGlobal")) {
                // The last argument is the instance, and the memory is the function's parameter before that.
                ((VarInsnNode) call.getPrevious()).var--;
                call.owner = "stormglass/core/FlatMemory";
                call.desc = call.desc.replace("/Instance;", "/Memory;");
            } else if ((call.owner + call.desc).contains("/Instance")) {
                throw new IllegalStateException(function.name + " calls " + call.name + ", which needs an instance");
            }
        }
    }
}
