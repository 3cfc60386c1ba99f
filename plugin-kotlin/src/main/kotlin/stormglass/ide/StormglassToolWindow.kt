package stormglass.ide

import com.intellij.openapi.project.DumbAware
import com.intellij.openapi.project.Project
import com.intellij.openapi.wm.ToolWindow
import com.intellij.openapi.wm.ToolWindowFactory
import stormglass.ui.FindingsPanel
import stormglass.ui.HelpPanel
import stormglass.ui.KernelAction
import stormglass.ui.KernelsPanel
import stormglass.ui.Overview
import stormglass.ui.OverviewPanel
import stormglass.ui.TestsPanel
import java.awt.event.HierarchyEvent
import javax.swing.JComponent

class StormglassToolWindow :
    ToolWindowFactory,
    DumbAware {
    override fun createToolWindowContent(project: Project, toolWindow: ToolWindow) {
        val analysis = StormglassService.of(project).analysis
        val tests = KernelTests.of(project)
        val testsPanel = TestsPanel(tests)
        val timings = KernelTimings(project)
        val actions = listOf(KernelAction("Run", perform = tests::run), KernelAction("Run All", true, tests::run))
        val tabs = listOf<Pair<String, JComponent>>(
            "Kernels" to KernelsPanel(analysis::navigate, actions + timings.actions).followWhileShowing(analysis),
            "Findings" to FindingsPanel(analysis::navigate).followWhileShowing(analysis),
            "Tests" to testsPanel,
            "Timings" to timings.panel,
            "Help" to HelpPanel(),
        )
        val contents = toolWindow.contentManager
        val added = tabs.associate { (title, panel) ->
            panel to contents.factory.createContent(panel, title, false).also(contents::addContent)
        }
        tests.attach(testsPanel) { contents.setSelectedContent(added.getValue(testsPanel)) }
        timings.showTab = { contents.setSelectedContent(added.getValue(timings.panel)) }
    }

    /** Checking the whole project is the costly part, so it is done only for a panel that can be seen. */
    private fun OverviewPanel.followWhileShowing(analysis: ProjectAnalysis) = apply {
        val watcher: (Overview) -> Unit = ::display
        addHierarchyListener { event ->
            if (event.changeFlags and HierarchyEvent.SHOWING_CHANGED.toLong() != 0L) {
                if (isShowing) analysis.watch(watcher) else analysis.unwatch(watcher)
            }
        }
    }
}
