package stormglass.build;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Chicory calls a method for each comparison. Where a jump tests the result, the JVM's own jumps do the same. */
final class Comparisons {
    private static final Pattern NAME = Pattern.compile("I(?<bits>32|64)_(?<test>EQ|NE|LT|GE|GT|LE)(?<kind>|Z|_S|_U)");

    /** In the order of the JVM's jumps, in which each pair are opposites. */
    private static final List<String> TESTS = List.of("EQ", "NE", "LT", "GE", "GT", "LE");

    private Comparisons() {}

    /** Does nothing to any other call. */
    static void fuse(InsnList code, MethodInsnNode call) {
        var name = NAME.matcher(call.name.toUpperCase(Locale.ROOT));
        if (!name.matches() || !(call.getNext() instanceof JumpInsnNode jump)) {
            return;
        }
        int test = TESTS.indexOf(name.group("test"));
        if (jump.getOpcode() == Opcodes.IFEQ) {
            test ^= 1;
        } else if (jump.getOpcode() != Opcodes.IFNE) {
            return;
        }
        boolean wide = name.group("bits").equals("64");
        boolean withZero = name.group("kind").equals("Z");
        jump.setOpcode(Opcodes.IFEQ + test);
        if (name.group("kind").equals("_U")) {
            String owner = wide ? "java/lang/Long" : "java/lang/Integer";
            code.insertBefore(call, new MethodInsnNode(Opcodes.INVOKESTATIC, owner, "compareUnsigned", call.desc));
        } else if (wide) {
            if (withZero) {
                code.insertBefore(call, new InsnNode(Opcodes.LCONST_0));
            }
            code.insertBefore(call, new InsnNode(Opcodes.LCMP));
        } else if (!withZero) {
            jump.setOpcode(Opcodes.IF_ICMPEQ + test);
        }
        code.remove(call);
    }
}
