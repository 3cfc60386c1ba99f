package stormglass.core

import com.dylibso.chicory.runtime.ChicoryInterruptedException
import com.dylibso.chicory.runtime.Memory
import java.lang.reflect.InvocationTargetException

/** One instance of crates/wasm, which the build has translated to JVM classes with Chicory. */
class WasmCore(private val limitMb: Int = limitMbFor(Runtime.getRuntime().maxMemory())) : Core {
    private val memory = FlatMemory(limitMb * (MEGABYTE / Memory.PAGE_SIZE))

    val memoryBytes: Int get() = Memory.bytes(memory.pages())

    override fun call(request: ByteArray) = call("stormglass_call", request)

    /** Runs any export that takes its input from the core's buffer and returns a reply. */
    fun call(export: String, input: ByteArray): ByteArray {
        try {
            memory.write(invoke("stormglass_buffer", input.size), input)
            return reply(invoke(export))
        } catch (_: ChicoryInterruptedException) {
            throw InterruptedException()
        } catch (error: RuntimeException) {
            throw Trap(causeOf(error), error)
        } catch (error: StackOverflowError) {
            throw Trap("call stack exhausted", error)
        } catch (error: OutOfMemoryError) {
            throw Trap("the IDE has too little memory", error)
        }
    }

    private fun causeOf(error: RuntimeException): String {
        if (memory.isExhausted) return "the analysis needs more than $limitMb MB of memory"
        val panic = runCatching { reply(invoke("stormglass_last_panic")).decodeToString() }.getOrDefault("")
        return panic.ifEmpty { error.toString() }
    }

    private fun invoke(export: String, vararg arguments: Any) = try {
        exports.getValue(export).invoke(null, *arguments, memory) as Int
    } catch (error: InvocationTargetException) {
        throw error.targetException
    }

    private fun reply(address: Int) = memory.run { readBytes(address + Int.SIZE_BYTES, readInt(address)) }

    companion object {
        const val LIMIT_PROPERTY = "stormglass.memory.mb"

        /** WASM calls are JVM calls here, and the core recurses as deeply as the Java that it reads is nested. */
        const val STACK_BYTES = 64L shl 20

        private const val MEGABYTE = 1 shl 20

        /** The two cores of a project live in the IDE's heap, and together may take a quarter of it. */
        fun limitMbFor(heapBytes: Long): Int =
            Integer.getInteger(LIMIT_PROPERTY, minOf(heapBytes / 8 / MEGABYTE, 1024).toInt())

        // Found by name so that a change to the Rust does not recompile the Kotlin.
        private val exports = Class.forName("stormglass.core.Module").declaredMethods.associateBy { it.name }
    }
}
