package stormglass.run

import com.google.gson.JsonElement
import org.junit.After
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertThrows
import org.junit.Assert.assertTrue
import org.junit.Rule
import org.junit.Test
import org.junit.rules.TemporaryFolder
import stormglass.ROOT
import stormglass.core.GSON
import java.io.File
import java.util.concurrent.ExecutionException

/** The client against the real sidecar, as the zip carries it. */
class SidecarTest {
    @get:Rule
    val folder = TemporaryFolder()

    private val sidecar by lazy { Sidecar(bundledSidecar(folder.newFolder("a cache é")), folder.root, emptyMap()) }

    @After
    fun close() = sidecar.close()

    @Test
    fun aRefusedRequestCarriesItsReasonAndTheSidecarCarriesOn() {
        assertTrue("no rule `🌪`" in failure { sidecar.call("explain", mapOf("rule" to "🌪")).get() })
        val rules = sidecar.call("explain", mapOf("rule" to "float-remainder")).get().asJsonObject["rules"]
        assertEquals(1, rules.asJsonArray.size())
    }

    @Test
    fun requestsFailOnceTheSidecarHasGone() {
        sidecar.close()
        assertFalse(sidecar.isAlive)
        assertEquals("the sidecar was stopped", failure { sidecar.call("explain", emptyMap()).get() })
    }

    @Test
    fun anotherProgramIsNamedAsTheFault() {
        val java = File(ProcessHandle.current().info().command().get())
        val reason = Sidecar(java, null, emptyMap()).use { failure { it.call("explain", emptyMap()).get() } }
        assertTrue(reason, java.path in reason)
    }

    @Test
    fun eachSystemGetsItsOwnProgram() {
        val folders = mapOf(
            ("Linux" to "amd64") to "linux-x86_64",
            ("Linux" to "aarch64") to "linux-aarch64",
            ("Mac OS X" to "aarch64") to "macos-aarch64",
            ("Mac OS X" to "x86_64") to "macos-x86_64",
            ("Windows 11" to "amd64") to "windows-x86_64",
            ("Windows 11" to "aarch64") to "windows-x86_64",
        )
        assertEquals(folders, folders.keys.associateWith { (system, processor) -> platformOf(system, processor) })
    }

    /** The Rust tests hold this file to the wire types. */
    @Test
    fun everyFieldThatWeReadIsInARecordedDeviceRun() {
        val theirs = GSON.fromJson(
            ROOT.resolve("crates/harness/tests/recorded/run.json").readText(),
            JsonElement::class.java,
        )
        val ours = GSON.newBuilder().serializeNulls().create().toJsonTree(GSON.fromJson(theirs, DeviceRun::class.java))
        // Only a kernel that was shrunk has a culprit.
        assertEquals(listOf("/culprit"), paths(ours) - paths(theirs).toSet())
        assertTrue("/buffers/first/expected" in paths(ours))
    }

    private fun paths(json: JsonElement): List<String> = when {
        json.isJsonArray -> json.asJsonArray.flatMap(::paths)

        json.isJsonObject -> json.asJsonObject.entrySet().flatMap { (key, value) ->
            (paths(value) + "").map { "/$key$it" }
        }

        else -> emptyList()
    }

    private fun failure(call: () -> Unit) = assertThrows(ExecutionException::class.java, call).cause?.message.orEmpty()
}
