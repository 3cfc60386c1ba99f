package stormglass.core

import com.google.gson.JsonParser

/** The Rust core: a JSON request in, a JSON response out. It is not safe for two threads at once. */
fun interface Core {
    /** After any exception the instance is unusable. */
    @Throws(Trap::class, InterruptedException::class)
    fun call(request: ByteArray): ByteArray
}

/** The core crashed or ran out of memory. */
class Trap(message: String, cause: Throwable) : Exception(message, cause)

/** The core could not answer, as for a bad `stormglass.toml`, and is still usable. */
class Refusal(message: String) : Exception(message)

fun <T> Core.ask(request: Request<T>): T {
    val response = JsonParser.parseString(call(request.bytes()).decodeToString()).asJsonObject
    response.getAsJsonObject("error")?.let { throw Refusal(it["message"].asString) }
    return GSON.fromJson(response["result"], request.answer)
}
