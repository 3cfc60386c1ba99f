// The part of the sidecar's answers that the plugin reads. The tests hold these shapes to the real sidecar's.
package stormglass.run

import stormglass.core.Finding
import stormglass.core.Labelled
import stormglass.core.Place

data class TestReport(val findings: List<Finding>, val results: List<TestResult>)

data class TestResult(
    val kernel: String,
    val signature: String,
    override val path: String,
    override val line: Int,
    override val column: Int,
    val simulator: Simulation,
    val device: DeviceRun,
) : Place

data class Simulation(val verdict: String, val reason: String?, val run: SimulatedRun?)

data class SimulatedRun(val inputs: List<SimulatedInput>, val output: List<OutputLine>)

data class SimulatedInput(val path: String, val javaType: String, val description: String)

data class OutputLine(val thread: String, val text: String)

/** From [run] on, the fields are absent unless the kernel reached a worker. */
data class DeviceRun(
    val verdict: String,
    val reason: String?,
    val blame: String?,
    val cause: Labelled?,
    val warnings: List<String>,
    val raw: String?,
    val run: Int?,
    val device: String?,
    val size: Long?,
    val tolerance: Double?,
    val globalSize: List<Long>?,
    val elapsedNs: Long?,
    val kernelNs: Long?,
    val inputs: List<String>?,
    val buffers: List<ComparedBuffer>?,
    val deviceCode: String?,
    val bytecodes: String?,
    val output: String?,
)

data class ComparedBuffer(
    val name: String,
    val element: String,
    val length: Long,
    val written: Long,
    val different: Long,
    val first: List<BufferValue>,
)

data class BufferValue(val index: Long, val before: String, val expected: String, val actual: String)

data class BufferValues(val values: List<BufferValue>)

data class Diagnosis(val subject: String, val ok: Boolean, val message: String, val help: String?)

data class Checks(val checks: List<Diagnosis>)
