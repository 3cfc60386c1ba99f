package stormglass.build;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Trims what Chicory repeats all over the code. It costs little once HotSpot has optimised it, but much before, which
 * is when the user is waiting for the first findings.
 */
final class QuickStart {
    /** HotSpot's first compiler inlines no method that claims this much stack. Its optimising one still does. */
    private static final int DEEP_STACK = 16;

    private QuickStart() {}

    static void rewrite(ClassNode type) {
        for (MethodNode method : type.methods) {
            // Copied to every load, store and loop, these would be half of the first compiler's work.
            if (method.name.matches("memory(Read|Write).*|checkInterruption")) {
                method.maxStack = DEEP_STACK;
            }
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (!(instruction instanceof MethodInsnNode call)) {
                    continue;
                }
                Comparisons.fuse(method.instructions, call);
                // An address is a plain sum, since the memory is far smaller than the 2 GB at which that could wrap.
                if (call.name.equals("getAddr")) {
                    method.instructions.set(call, new InsnNode(Opcodes.IADD));
                }
                // Before a call, which begins by loading the memory. Long work has loops, and they keep their check.
                if (call.name.equals("checkInterruption") && call.getNext().getOpcode() == Opcodes.ALOAD) {
                    method.instructions.remove(call);
                }
            }
        }
    }
}
