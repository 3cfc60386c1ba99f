package stormglass

import stormglass.core.WasmCore
import java.util.concurrent.FutureTask

/** Answers one request on each line of standard input, for comparison with the native core. */
fun main() = onDeepStack {
    val core = WasmCore()
    System.`in`.bufferedReader().forEachLine { System.out.writeBytes(core.call(it.toByteArray()) + '\n'.code.toByte()) }
    System.out.flush()
}

/** Runs on a thread with the stack that the plugin gives the core. */
fun <T> onDeepStack(action: () -> T): T =
    FutureTask(action).also { Thread(null, it, "core", WasmCore.STACK_BYTES).start() }.get()
