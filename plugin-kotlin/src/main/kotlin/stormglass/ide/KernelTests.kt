package stormglass.ide

import com.intellij.openapi.Disposable
import com.intellij.openapi.project.Project
import com.intellij.openapi.wm.ToolWindowManager
import stormglass.core.GSON
import stormglass.core.Kernel
import stormglass.core.Labelled
import stormglass.core.Place
import stormglass.run.BufferValue
import stormglass.run.BufferValues
import stormglass.run.SidecarException
import stormglass.run.TestReport
import stormglass.ui.TestRun
import stormglass.ui.TestsPanel
import java.io.IOException
import java.util.concurrent.CompletableFuture
import javax.swing.SwingUtilities

/** The Run action, and the latest run of each kernel. All but the work itself happens on the UI thread. */
class KernelTests(private val project: Project) :
    TestsPanel.Actions,
    Disposable {
    private val runner get() = Runner.of(project)
    private val runs = LinkedHashMap<String, TestRun>()
    private var panel: TestsPanel? = null
    private var showTab: () -> Unit = {}

    /** The tool window is made when it is first shown, which may be after a run has begun. */
    fun attach(panel: TestsPanel, showTab: () -> Unit) {
        this.panel = panel
        this.showTab = showTab
        panel.display(runs.values.toList())
    }

    override fun run(chosen: List<Kernel>) {
        val fresh = chosen.map { TestRun(it) }.filter { runs[it.key]?.isFinished != false }
        val title = "Testing ${fresh.singleOrNull()?.kernel?.shortName ?: "${fresh.size} kernels"}"
        if (fresh.isNotEmpty()) {
            if (!runner.start(title) { testAll(fresh) }) return
            fresh.forEach { runs[it.key] = it }
            panel?.display(runs.values.toList())
        }
        ToolWindowManager.getInstance(project).getToolWindow("Stormglass")?.activate {
            showTab()
            chosen.firstOrNull()?.let { panel?.select(TestRun(it).key) }
        }
    }

    override fun cancel() = runner.cancelAll()

    override fun navigate(place: Place) {
        val path = runner.folder?.resolve(place.path)?.invariantSeparatorsPath ?: place.path
        StormglassService.of(project).analysis.navigate(Labelled("", path, place.line, place.column))
    }

    override fun read(run: Int, buffer: String, start: Long): CompletableFuture<List<BufferValue>> {
        val answer = runner.ask("buffer", mapOf("run" to run, "name" to buffer, "start" to start))
            ?: CompletableFuture.failedFuture(SidecarException("run the kernel again"))
        return answer.thenApply { GSON.fromJson(it, BufferValues::class.java).values }
    }

    override fun dispose() = Unit

    private fun Runner.Job.testAll(chosen: List<TestRun>) {
        val waiting = ArrayDeque(chosen)
        try {
            indicator.isIndeterminate = chosen.size == 1
            while (waiting.isNotEmpty()) {
                if (chosen.size > 1) indicator.fraction = 1 - waiting.size.toDouble() / chosen.size
                indicator.text = "Testing ${waiting.first().kernel.shortName}"
                update(test(waiting.first()))
                waiting.removeFirst()
            }
        } finally {
            waiting.forEach { update(it.copy(state = "cancelled", isFinished = true)) }
        }
    }

    private fun Runner.Job.test(waiting: TestRun): TestRun {
        val began = System.nanoTime()
        val ended = try {
            val answer = call("test", waiting.kernel) { method, news ->
                val text = news[if (method == "$/output") "text" else "message"]?.asString.orEmpty()
                SwingUtilities.invokeLater { hear(waiting.key, method, text) }
            }
            val report = GSON.fromJson(answer, TestReport::class.java)
            waiting.copy(result = report.results.first(), findings = report.findings)
        } catch (failure: IOException) {
            waiting.copy(state = "could not run", error = failure.message)
        }
        return ended.copy(isFinished = true, elapsedNs = System.nanoTime() - began)
    }

    private fun hear(key: String, method: String, text: String) {
        val run = runs[key]?.takeUnless { it.isFinished } ?: return
        when (method) {
            "$/progress" -> show(run.copy(state = text))
            "$/output" -> if (run.output.length < MOST_LIVE_OUTPUT) show(run.copy(output = run.output + text))
        }
    }

    private fun update(run: TestRun) = SwingUtilities.invokeLater { show(run) }

    private fun show(run: TestRun) {
        runs[run.key] = run
        panel?.display(runs.values.toList())
    }

    companion object {
        /** The finished result has the rest. Redrawing for each line of a flood would freeze the IDE. */
        private const val MOST_LIVE_OUTPUT = 10_000

        fun of(project: Project): KernelTests = project.getService(KernelTests::class.java)
    }
}
