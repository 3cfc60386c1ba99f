package stormglass.ide

import com.intellij.codeInsight.daemon.LineMarkerInfo
import com.intellij.codeInsight.daemon.LineMarkerProvider
import com.intellij.openapi.editor.markup.GutterIconRenderer
import com.intellij.openapi.project.DumbAware
import com.intellij.openapi.project.Project
import com.intellij.psi.PsiElement
import stormglass.core.Kernel
import stormglass.core.MarkKind
import stormglass.ui.Icons
import stormglass.ui.where
import java.awt.event.MouseEvent
import javax.swing.Icon
import javax.swing.JMenuItem
import javax.swing.JPopupMenu

/** Icons that test a kernel, lead from it to its tasks and back, and run a program. */
class GutterMarkers :
    LineMarkerProvider,
    DumbAware {
    override fun getLineMarkerInfo(element: PsiElement): LineMarkerInfo<*>? = null

    override fun collectSlowLineMarkers(elements: List<PsiElement>, result: MutableCollection<in LineMarkerInfo<*>>) {
        val file = elements.firstOrNull()?.containingFile ?: return
        // An icon may outlive the PSI that it was made for, so a click must ask that PSI for nothing.
        val project = file.project
        val analysis = StormglassService.of(project).analysisIfNeeded(file) ?: return
        val view = file.viewProvider
        val marks = analysis.editors.marks(view.virtualFile, view.contents).groupBy { it.offset }
        val main = mainMethodIn(file)
        for (leaf in elements.filter { it.firstChild == null && it.textLength > 0 }) {
            if (main != null && leaf == main.nameIdentifier) {
                val program = programOf(main)
                result += marker(leaf, Icons.RUN_PROGRAM, "Run the program with Stormglass") {
                    ProgramRuns.of(project).run(program)
                }
            }
            for ((_, kind, key) in marks[leaf.textRange.startOffset].orEmpty()) {
                analysis.editors.kernels[key]?.let { result += marker(leaf, kind, it, analysis) }
            }
        }
    }

    private fun marker(leaf: PsiElement, kind: MarkKind, marked: Kernel, analysis: ProjectAnalysis): LineMarkerInfo<*> {
        val project = leaf.project
        // An edit in another file may have moved the other end by the time of the click.
        val kernel = { analysis.editors.kernels[marked.key] ?: marked }
        return when (kind) {
            MarkKind.TEST -> marker(leaf, Icons.RUN, "Test ${marked.shortName} with Stormglass") {
                KernelTests.of(project).run(listOf(kernel()))
            }

            MarkKind.TO_KERNEL -> marker(leaf, Icons.TO_KERNEL, "Go to the kernel ${marked.shortName}") {
                project.navigate(kernel())
            }

            MarkKind.TO_TASKS -> marker(leaf, Icons.TO_TASKS, "Go to the tasks that run this kernel") { click ->
                goToTask(project, kernel(), click)
            }
        }
    }

    private fun goToTask(project: Project, kernel: Kernel, click: MouseEvent?) {
        if (kernel.tasks.size < 2 || click == null) return project.navigate(kernel.tasks.firstOrNull() ?: kernel)
        val menu = JPopupMenu()
        for (task in kernel.tasks) {
            menu.add(JMenuItem("${where(task)}  ${task.label}")).addActionListener { project.navigate(task) }
        }
        menu.show(click.component, click.x, click.y)
    }

    private fun marker(leaf: PsiElement, icon: Icon, label: String, onClick: (MouseEvent?) -> Unit) = LineMarkerInfo(
        leaf,
        leaf.textRange,
        icon,
        { label },
        { click, _ -> onClick(click) },
        GutterIconRenderer.Alignment.LEFT,
        { label },
    )
}
