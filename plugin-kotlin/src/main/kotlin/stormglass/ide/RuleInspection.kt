package stormglass.ide

import com.intellij.codeInsight.daemon.HighlightDisplayKey
import com.intellij.codeInspection.InspectionManager
import com.intellij.codeInspection.LocalInspectionTool
import com.intellij.codeInspection.ProblemDescriptor
import com.intellij.codeInspection.ProblemDescriptorBase
import com.intellij.codeInspection.ProblemHighlightType
import com.intellij.codeInspection.SuppressQuickFix
import com.intellij.openapi.application.ApplicationManager
import com.intellij.openapi.fileEditor.FileEditorManager
import com.intellij.openapi.project.DumbAware
import com.intellij.openapi.project.Project
import com.intellij.openapi.util.TextRange
import com.intellij.profile.codeInspection.InspectionProfileManager
import com.intellij.psi.PsiElement
import com.intellij.psi.PsiFile
import stormglass.core.Finding
import stormglass.core.Severity
import stormglass.core.Source
import stormglass.ui.plain
import stormglass.ui.tooltip

/**
 * One rule as an inspection, so that the IDE lists it, describes it and lets it be switched off.
 *
 * The build generates a subclass for each of the core's rules. They all share one check of the file.
 */
abstract class RuleInspection(
    private val rule: String,
    private val usualSeverity: Severity,
    private val isSimulated: Boolean,
) : LocalInspectionTool(),
    DumbAware {
    /** An edit in one method can change the findings in another. */
    override fun runForWholeFile() = true

    /** The IDE's `//noinspection` means nothing to the command line, so each finding offers our comment instead. */
    override fun getBatchSuppressActions(element: PsiElement?) = emptyArray<SuppressQuickFix>()

    override fun checkFile(file: PsiFile, manager: InspectionManager, isOnTheFly: Boolean): Array<ProblemDescriptor>? {
        // Waiting for the core here would freeze the IDE.
        if (ApplicationManager.getApplication().isDispatchThread) return null
        val analysis = StormglassService.of(file.project).analysisIfNeeded(file) ?: return null
        val text = file.viewProvider.document?.immutableCharSequence ?: return null
        // Text that the PSI has not caught up with is inspected again once it has.
        if (text.length != file.textLength) return null
        val virtualFile = file.virtualFile ?: return null
        // The check before a commit is "on the fly" too, and for a closed file nobody would come back for the rest.
        val checked = if (isOnTheFly && virtualFile in FileEditorManager.getInstance(file.project).openFiles) {
            analysis.editors.inspect(virtualFile, text, rule)
        } else {
            analysis.inspectFully(virtualFile, text, rule, isSimulated)
        }
        val (findings, sources) = checked ?: return null
        return findings.map { describe(it, file, sources, isOnTheFly) }.toTypedArray()
    }

    private fun describe(
        finding: Finding,
        file: PsiFile,
        sources: Map<String, Source>,
        isOnTheFly: Boolean,
    ): ProblemDescriptor {
        val source = sources.getValue(finding.path)
        val range = TextRange(source.startOf(finding), source.endOf(finding))
        // A small anchor survives edits elsewhere, and Inspect Code groups its results by the enclosing method.
        val enclosing = generateSequence(file.findElementAt(range.startOffset)) { it.parent }
        val element = enclosing.firstOrNull { it is PsiFile || it.textRange.contains(range) } ?: file
        val inElement = range.shiftLeft(element.textRange.startOffset)
        return object : ProblemDescriptorBase(
            element,
            element,
            asTemplate(plain(finding.message)),
            quickFixes(finding, sources).toTypedArray(),
            highlightFor(finding.severity),
            false,
            inElement,
            true,
            isOnTheFly,
        ) {
            override fun getTooltipTemplate() = tooltip(finding)
        }
    }

    /** The level set in the IDE replaces the rule's usual one, but not a finding's own, which says how sure it is. */
    private fun highlightFor(severity: Severity) = when (severity) {
        usualSeverity -> ProblemHighlightType.GENERIC_ERROR_OR_WARNING
        Severity.ERROR -> ProblemHighlightType.GENERIC_ERROR
        Severity.WARNING -> ProblemHighlightType.WARNING
        Severity.ADVICE -> ProblemHighlightType.WEAK_WARNING
    }

    /** The IDE decodes entities in a message and expands words such as `#ref`; a word joiner keeps them as typed. */
    private fun asTemplate(message: String) = message.replace("&", "&amp;").replace("<", "&lt;").replace("#", "#\u2060")
}

/** The name under which inspection profiles store a rule: `recursive-call` is `StormglassRecursiveCall`. */
fun inspectionName(rule: String) =
    "Stormglass" + rule.split('-').joinToString("") { it.replaceFirstChar(Char::uppercase) }

fun isRuleOn(project: Project, rule: String): Boolean = reading {
    // An inspection has no key until the IDE has loaded a profile, and a profile takes no key to mean "off".
    val key = HighlightDisplayKey.find(inspectionName(rule))
    key == null || InspectionProfileManager.getInstance(project).currentProfile.isToolEnabled(key, null)
}
