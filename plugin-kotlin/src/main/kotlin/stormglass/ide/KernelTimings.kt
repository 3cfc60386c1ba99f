package stormglass.ide

import com.google.gson.JsonElement
import com.intellij.openapi.project.Project
import stormglass.core.GSON
import stormglass.core.Kernel
import stormglass.run.BenchReport
import stormglass.run.TuneReport
import stormglass.ui.KernelAction
import stormglass.ui.Timings
import stormglass.ui.TimingsPanel
import stormglass.ui.timings
import java.io.IOException
import javax.swing.SwingUtilities

/** The Benchmark and Tune actions, and the panel that shows what they measure. */
class KernelTimings(private val project: Project) {
    val panel = TimingsPanel { Runner.of(project).cancelAll() }
    var showTab: () -> Unit = {}
    val actions = listOf(
        KernelAction("Benchmark") { kernels ->
            start("Benchmarking", "bench", kernels) { timings(GSON.fromJson(it, BenchReport::class.java)) }
        },
        KernelAction("Tune") { kernels ->
            start("Tuning", "tune", kernels) { timings(GSON.fromJson(it, TuneReport::class.java)) }
        },
    )

    private fun start(title: String, method: String, kernels: List<Kernel>, read: (JsonElement) -> List<Timings>) {
        val hasStarted = Runner.of(project).start(title) {
            var ending = "Cancelled."
            var finished = emptyList<Timings>()
            try {
                for (kernel in kernels) {
                    val earlier = finished
                    val answer = call(method, kernel) { name, news ->
                        when (name) {
                            "$/progress" -> later { announce(news["message"].asString, isRunning = true) }
                            "$/partialResult" -> later { display(earlier + read(news["result"])) }
                        }
                    }
                    finished = (earlier + read(answer)).also { later { display(it) } }
                }
                ending = "Finished."
            } catch (failure: IOException) {
                ending = "$title failed."
                later { display(finished + Timings.failure(failure.message.orEmpty())) }
            } finally {
                later { announce(ending, isRunning = false) }
            }
        }
        if (hasStarted) showTab()
    }

    private fun later(change: TimingsPanel.() -> Unit) = SwingUtilities.invokeLater { panel.change() }
}
