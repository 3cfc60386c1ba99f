package stormglass.ide

import com.intellij.openapi.project.DumbAware
import com.intellij.openapi.project.Project
import com.intellij.openapi.wm.ToolWindow
import com.intellij.openapi.wm.ToolWindowFactory
import com.intellij.openapi.wm.ToolWindowManager
import stormglass.ui.FindingsPanel
import stormglass.ui.HelpPanel
import stormglass.ui.KernelAction
import stormglass.ui.KernelsPanel
import stormglass.ui.Overview
import stormglass.ui.OverviewPanel
import stormglass.ui.onShowingChanged

enum class Tab(val title: String) {
    KERNELS("Kernels"),
    FINDINGS("Findings"),
    TESTS("Tests"),
    TIMINGS("Timings"),
    PROGRAM("Program"),
    PORT("Port"),
    DEVICES("Devices"),
    HELP("Help"),
}

/**
 * Gives the window its button, which it does not have in a project without TornadoVM.
 *
 * While a project opens, its editors may be highlighted before its windows exist. Only the manager's own `invokeLater`
 * waits for them, and that takes no lock.
 */
fun Project.offerToolWindow(then: (ToolWindow) -> Unit = {}) {
    val manager = ToolWindowManager.getInstance(this)
    manager.invokeLater { later { manager.getToolWindow("Stormglass")?.apply { setAvailable(true) }?.let(then) } }
}

fun Project.showTab(tab: Tab) = offerToolWindow { window ->
    window.activate { window.contentManager.run { setSelectedContent(findContent(tab.title)) } }
}

class StormglassToolWindow :
    ToolWindowFactory,
    DumbAware {
    override fun shouldBeAvailable(project: Project) = StormglassService.of(project).startedAnalysis != null

    override fun createToolWindowContent(project: Project, toolWindow: ToolWindow) {
        val analysis = StormglassService.of(project).analysis
        val (tests, timings) = KernelTests.of(project) to KernelTimings.of(project)
        val actions = listOf(
            KernelAction("Run", perform = tests::run),
            KernelAction("Run All", takesAll = true, perform = tests::run),
            KernelAction("Benchmark", perform = timings::benchmark),
            KernelAction("Tune", perform = timings::tune),
        )
        val contents = toolWindow.contentManager
        for (tab in Tab.entries) {
            val panel = when (tab) {
                Tab.KERNELS -> KernelsPanel(project::navigate, actions).followWhileShowing(analysis)
                Tab.FINDINGS -> FindingsPanel(project::navigate).followWhileShowing(analysis)
                Tab.TESTS -> tests.panel
                Tab.TIMINGS -> timings.panel
                Tab.PROGRAM -> ProgramRuns.of(project).panel
                Tab.PORT -> Ports.of(project).panel
                Tab.DEVICES -> Devices.of(project).panel
                Tab.HELP -> HelpPanel()
            }
            contents.addContent(contents.factory.createContent(panel, tab.title, false))
        }
    }

    /** Checking the whole project is the costly part, so it is done only for a panel that can be seen. */
    private fun OverviewPanel.followWhileShowing(analysis: ProjectAnalysis) = apply {
        val watcher: (Overview) -> Unit = { display(it) }
        onShowingChanged { isShowing -> if (isShowing) analysis.watch(watcher) else analysis.unwatch(watcher) }
    }
}
