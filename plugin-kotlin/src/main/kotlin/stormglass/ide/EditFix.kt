package stormglass.ide

import com.intellij.codeInsight.intention.LowPriorityAction
import com.intellij.codeInsight.intention.preview.IntentionPreviewInfo
import com.intellij.codeInspection.LocalQuickFix
import com.intellij.codeInspection.ProblemDescriptor
import com.intellij.openapi.project.Project
import com.intellij.psi.PsiDocumentManager
import stormglass.core.Fix
import stormglass.core.Source

/** One of the core's fixes. The IDE runs it as a command, which is what makes it one step of Undo. */
open class EditFix(private val fix: Fix, private val rule: String, private val checked: Source) : LocalQuickFix {
    override fun getName() = fix.title.replace('`', '\'')

    /** "Fix all" applies the fixes of one family, so it must not mix a rule's alternative repairs. */
    override fun getFamilyName() = "$name ($rule)"

    override fun applyFix(project: Project, descriptor: ProblemDescriptor) {
        apply(project, descriptor)
    }

    override fun generatePreview(project: Project, previewDescriptor: ProblemDescriptor): IntentionPreviewInfo =
        if (apply(project, previewDescriptor)) IntentionPreviewInfo.DIFF else IntentionPreviewInfo.EMPTY

    private fun apply(project: Project, descriptor: ProblemDescriptor): Boolean {
        // In a preview, the descriptor leads to a copy of the file.
        val document = descriptor.psiElement?.containingFile?.viewProvider?.document ?: return false
        val replacements = replacementsIn(document.immutableCharSequence) ?: return false
        for ((start, end, text) in replacements.asReversed()) document.replaceString(start, end, text)
        PsiDocumentManager.getInstance(project).commitDocument(document)
        return true
    }

    /**
     * The edits as offsets into [now], or null if the text that one of them touches has changed since it was checked.
     *
     * "Fix all" applies fixes one after another without checking again, so changes elsewhere must not stop them.
     */
    private fun replacementsIn(now: CharSequence): List<Replacement>? {
        val then = checked.text
        val wanted = fix.edits.map { Replacement(checked.startOf(it), checked.endOf(it), it.text) }
        if (then.contentEquals(now)) return wanted
        val changed = listOf(then.commonPrefixWith(now).length, then.length - then.commonSuffixWith(now).length)
        val shift = now.length - then.length
        return wanted.filterNot { it.isMadeIn(now, shift) }.map { (start, end, text) ->
            when {
                end < changed.min() -> Replacement(start, end, text)
                start > changed.max() -> Replacement(start + shift, end + shift, text)
                else -> return null
            }
        }
    }

    private data class Replacement(val start: Int, val end: Int, val text: String) {
        /** Whether an earlier fix has inserted this very line, as happens when two need one import. */
        fun isMadeIn(now: CharSequence, shift: Int) =
            start == end && '\n' in text && listOf(start, start + shift - text.length).any { now.startsWith(text, it) }
    }
}

/** The edit that silences a finding, listed below the repairs. */
class SuppressFix(fix: Fix, rule: String, checked: Source) :
    EditFix(fix, rule, checked),
    LowPriorityAction
