package stormglass.ui

import stormglass.core.Finding
import stormglass.core.Kernel
import stormglass.core.Place
import stormglass.core.Severity
import stormglass.run.BufferValue
import stormglass.run.TestResult

/** One kernel's test, from waiting to finished, and how it reads. */
data class TestRun(
    val kernel: Kernel,
    /** What to say while there is no result. */
    val state: String = "waiting",
    val isFinished: Boolean = false,
    val output: String = "",
    val result: TestResult? = null,
    val findings: List<Finding> = emptyList(),
    val error: String? = null,
    val elapsedNs: Long = 0,
) {
    val key get() = kernel.path + kernel.declaration

    /** What the verdict page links to, by position. */
    val links: List<Place> get() = listOf(kernel, result?.device?.cause ?: kernel) + findings

    val printed: String
        get() = result?.device?.output
            ?: result?.simulator?.run?.output?.joinToString("\n") { "thread ${it.thread}: ${it.text.trimEnd()}" }
            ?: output

    fun row(): Row {
        val verdicts = listOfNotNull(result?.simulator?.verdict, result?.device?.verdict) - "skipped"
        val mark = when {
            "failed" in verdicts || "rejected" in verdicts || error != null -> Marks.of(Severity.ERROR)
            verdicts.lastOrNull() == "passed" -> Marks.CLEAN
            else -> Marks.UNKNOWN
        }
        val aside = result?.let { "${summary(it)}, ${timeText(elapsedNs)}" } ?: state
        return Row(key, kernel.shortName, aside, mark, kernel)
    }

    private fun summary(result: TestResult) = when {
        result.device.verdict == "skipped" -> "${result.simulator.verdict} in the simulator only"
        result.simulator.verdict == "failed" -> "failed in the simulator, ${result.device.verdict} on the device"
        else -> "${result.device.verdict} on the device"
    }

    fun verdictPage(): String {
        val title = "<b>${html("`${kernel.declaration}`")}</b> ${link(0)}"
        val device = result?.device ?: return title + paragraph(error ?: state)
        val onDevice = listOfNotNull(
            device.reason?.let(::paragraph),
            BLAME[device.blame]?.let(::paragraph),
            device.cause?.let { "<p>See ${link(1)} (${html(it.label)}).</p>" },
            device.kernelNs?.takeIf { it > 0 }?.let {
                paragraph("${device.globalSize?.joinToString(" × ")} threads took ${timeText(it)} on ${device.device}")
            },
            device.raw?.let { paragraph("the Exception tab has what was printed") },
        ) + device.warnings.map { paragraph("warning: $it") }
        val hazards = findings.mapIndexed { at, it -> "<li>${html(it.message)} ${link(at + 2)}" }.joinToString("")
        return buildString {
            append("$title<br>Tested in ${timeText(elapsedNs)}.")
            append("<h3>Device: ${device.verdict}</h3>${onDevice.joinToString("")}")
            append("<h3>Simulator: ${result.simulator.verdict}</h3>")
            append(result.simulator.reason?.let(::paragraph).orEmpty())
            if (findings.isNotEmpty()) append("<h3>Findings</h3><ul>$hazards</ul>")
        }
    }

    fun inputsPage(): String {
        val device = result?.device ?: return ""
        val simulated = result.simulator.run?.inputs.orEmpty().map { "${it.javaType} ${it.path}: ${it.description}" }
        val inputs = (device.inputs ?: simulated).joinToString("") { "<li>${html(it)}" }
        val buffers = device.buffers.orEmpty().joinToString("") {
            val counts = "${it.length} ${it.element} values, ${it.written} changed by Java, ${it.different} different"
            "<h3>${html(it.name)}</h3>$counts${valueTable(it.first)}"
        }
        val scale = device.size?.let { " at size $it, with tolerance ${device.tolerance}" }.orEmpty()
        return "<b>Inputs$scale</b><ul>$inputs</ul>$buffers"
    }

    private fun link(index: Int) = "<a href='$index'>${html(where(links[index]))}</a>"

    private companion object {
        val BLAME = mapOf(
            "kernel" to "the fault is in the kernel",
            "compiler" to "the fault is in TornadoVM's compiler or the driver's",
            "device" to "this is a limit of the device",
            "rounding" to "this comes from rounding",
        )
    }
}

fun valueTable(values: List<BufferValue>): String {
    val rows = values.map { listOf(it.index.toString(), it.before, it.expected, it.actual).map(::html) }
    val header = listOf("Index", "Before", "Java", "Device").map { "<b>$it</b>" }
    val cells = (listOf(header) + rows).joinToString("") { row ->
        row.joinToString("", "<tr>") { "<td align=right>$it" }
    }
    return if (values.isEmpty()) "" else "<table>$cells</table>"
}
