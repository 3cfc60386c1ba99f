package stormglass.build;

import com.dylibso.chicory.compiler.internal.Compiler;
import com.dylibso.chicory.wasm.Parser;
import com.dylibso.chicory.wasm.WasmModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Translates a WASM module to JVM classes, and lists the size and origin of each generated method. */
public final class CompileCore {
    static final String NAME = "stormglass/core/Module";

    /** Functions in each class. The JVM loads and verifies a class whole, so small ones spare it most unused code. */
    private static final int GROUP_SIZE = 32;

    private CompileCore() {}

    /** Takes the module, the folder for the classes, and the file for the list. */
    public static void main(String[] arguments) throws IOException {
        Path classes = Path.of(arguments[1]);
        var module = Parser.parse(Path.of(arguments[0]));
        Files.createDirectories(classes.resolve(NAME).getParent());
        MemoryImage.write(module, classes.resolve(NAME + ".memory"));

        var names = module.nameSection();
        List<String> lines = new ArrayList<>();
        for (ClassNode type : translate(module)) {
            // Working out the frames would also undo the stack that QuickStart has the helpers claim.
            var writer = new ClassWriter(type.name.endsWith("Shaded") ? 0 : ClassWriter.COMPUTE_FRAMES);
            type.accept(writer);
            byte[] classFile = writer.toByteArray();
            Files.write(classes.resolve(type.name + ".class"), classFile);
            measure(classFile, (method, size) -> {
                boolean fromWasm = method.startsWith("func_");
                String name = fromWasm ? names.nameOfFunction(Integer.parseInt(method.substring(5))) : method;
                lines.add(size + " " + name);
            });
        }
        Files.write(Path.of(arguments[2]), lines);
    }

    private static List<ClassNode> translate(WasmModule module) {
        var compiler = Compiler.builder(module).withClassName(NAME.replace('/', '.') + "Machine");
        var compiled = compiler.withMaxFunctionsPerClass(GROUP_SIZE).build().compile();
        var indirectCalls = new IndirectCalls(module);
        List<ClassNode> types = new ArrayList<>(List.of(Exports.of(module)));
        for (byte[] classFile : compiled.classBytes().values()) {
            var type = new ClassNode();
            new ClassReader(classFile).accept(type, 0);
            // These classes and methods are the parts of Chicory's that Exports and IndirectCalls replace.
            if (type.name.matches(".*(MachineCall|Dispatch_.*|Indirect_.*)")) {
                continue;
            }
            type.interfaces.clear();
            type.methods.removeIf(method -> method.name.matches("call(_\\d+)?"));
            indirectCalls.rewrite(type);
            QuickStart.rewrite(type);
            type.methods.stream().filter(method -> method.name.startsWith("func_")).forEach(NoInstance::rewrite);
            types.add(type);
        }
        return types;
    }

    /** Calls the method that Chicory has made of a function. */
    static void invoke(MethodVisitor code, int function, String descriptor) {
        String owner = NAME + "MachineFuncGroup_" + function / GROUP_SIZE;
        code.visitMethodInsn(Opcodes.INVOKESTATIC, owner, "func_" + function, descriptor, false);
    }

    /** Reads each method's code length, which ASM does not report, by walking the class file's method table. */
    private static void measure(byte[] classFile, ObjIntConsumer<String> found) {
        var reader = new ClassReader(classFile);
        char[] buffer = new char[reader.getMaxStringLength()];
        int at = reader.header + 8 + 2 * reader.readUnsignedShort(reader.header + 6);
        // The field table and the method table have one layout, and only a method has a Code attribute.
        for (int table = 0; table < 2; table++) {
            int members = reader.readUnsignedShort(at);
            at += 2;
            for (; members > 0; members--) {
                String name = reader.readUTF8(at + 2, buffer);
                int attributes = reader.readUnsignedShort(at + 6);
                at += 8;
                for (; attributes > 0; attributes--) {
                    if (reader.readUTF8(at, buffer).equals("Code")) {
                        found.accept(name, reader.readInt(at + 10));
                    }
                    at += 6 + reader.readInt(at + 2);
                }
            }
        }
    }
}
