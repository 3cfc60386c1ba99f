// The actions of plugin.xml, which the menus and Find Action list, and which can be given keys.
package stormglass.ide

import com.intellij.openapi.actionSystem.ActionUpdateThread
import com.intellij.openapi.actionSystem.AnActionEvent
import com.intellij.openapi.actionSystem.CommonDataKeys
import com.intellij.openapi.actionSystem.DefaultActionGroup
import com.intellij.openapi.project.DumbAware
import com.intellij.openapi.project.DumbAwareAction
import com.intellij.openapi.project.Project
import com.intellij.psi.PsiFile
import com.intellij.psi.PsiMethod
import com.intellij.psi.util.PsiTreeUtil
import stormglass.core.Kernel
import stormglass.core.KernelIndex
import stormglass.core.MarkKind

/** An action that is offered wherever it has a [subject]. */
abstract class StormglassAction<T : Any> : DumbAwareAction() {
    protected abstract fun subject(project: Project, event: AnActionEvent): T?

    protected abstract fun perform(project: Project, subject: T)

    override fun getActionUpdateThread() = ActionUpdateThread.BGT

    override fun update(event: AnActionEvent) =
        event.presentation.setEnabledAndVisible(event.project?.let { subject(it, event) } != null)

    override fun actionPerformed(event: AnActionEvent) {
        val project = event.project ?: return
        subject(project, event)?.let { perform(project, it) }
    }
}

/** A plain group would stay, greyed out, in the menu of an editor that has nothing to run. */
class EditorMenu :
    DefaultActionGroup(),
    DumbAware {
    override fun getActionUpdateThread() = ActionUpdateThread.BGT

    override fun update(event: AnActionEvent) {
        event.presentation.isHideGroupIfEmpty = true
    }
}

/** Where each kernel of a file is declared. */
fun KernelIndex.declaredIn(file: PsiFile) =
    marksIn(file.viewProvider.virtualFile.path, file.viewProvider.contents).filter { it.kind == MarkKind.TEST }

/** It takes the kernel that the caret is in, or else every kernel of the file. */
abstract class KernelsAction(private val action: (Project, List<Kernel>) -> Unit) : StormglassAction<List<Kernel>>() {
    override fun subject(project: Project, event: AnActionEvent): List<Kernel>? {
        val file = event.getData(CommonDataKeys.PSI_FILE) ?: return null
        val index = StormglassService.of(project).startedAnalysis?.editors?.kernels ?: return null
        val declared = index.declaredIn(file)
        val caret = event.getData(CommonDataKeys.EDITOR)?.caretModel?.offset
        val method = PsiTreeUtil.getParentOfType(caret?.let(file::findElementAt), PsiMethod::class.java)
        val atCaret = declared.filter { method?.textRange?.contains(it.offset) == true }
        return atCaret.ifEmpty { declared }.mapNotNull { index[it.kernel] }.ifEmpty { null }
    }

    override fun perform(project: Project, subject: List<Kernel>) = action(project, subject)
}

abstract class ProjectAction(private val action: (Project) -> Unit) : StormglassAction<Project>() {
    override fun subject(project: Project, event: AnActionEvent) = project

    override fun perform(project: Project, subject: Project) = action(project)
}

class TestAction : KernelsAction({ project, kernels -> KernelTests.of(project).run(kernels) })

class RepairAction : KernelsAction({ project, kernels -> KernelTests.of(project).repair(kernels) })

class BenchmarkAction : KernelsAction({ project, kernels -> KernelTimings.of(project).benchmark(kernels) })

class TuneAction : KernelsAction({ project, kernels -> KernelTimings.of(project).tune(kernels) })

class ShowKernelsAction : ProjectAction({ it.showTab(Tab.KERNELS) })

class ShowDevicesAction : ProjectAction({ Devices.of(it).refresh() })

class ProbeAction : ProjectAction({ Devices.of(it).probe() })

class RunProgramAction : StormglassAction<Program>() {
    override fun subject(project: Project, event: AnActionEvent): Program? {
        if (StormglassService.of(project).startedAnalysis == null) return null
        return event.getData(CommonDataKeys.PSI_FILE)?.let(::mainMethodIn)?.let(::programOf)
    }

    override fun perform(project: Project, subject: Program) = ProgramRuns.of(project).run(subject)
}
