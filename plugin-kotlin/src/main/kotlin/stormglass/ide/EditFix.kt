package stormglass.ide

import com.intellij.codeInsight.intention.LowPriorityAction
import com.intellij.codeInsight.intention.preview.IntentionPreviewInfo
import com.intellij.codeInspection.LocalQuickFix
import com.intellij.codeInspection.ProblemDescriptor
import com.intellij.openapi.editor.Document
import com.intellij.openapi.fileEditor.FileDocumentManager
import com.intellij.openapi.project.Project
import com.intellij.psi.PsiDocumentManager
import stormglass.core.Edit
import stormglass.core.Finding
import stormglass.core.Fix
import stormglass.core.Source
import stormglass.ui.fileName

/** One of the core's fixes. The IDE runs it as a command, which is what makes it one step of Undo. */
open class EditFix(private val fix: Fix, private val finding: Finding, sources: Map<String, Source>) : LocalQuickFix {
    private val byPath = fix.edits.groupBy { it.path }.mapValues { FileEdits(sources.getValue(it.key), it.value) }

    override fun getName() = fix.title.replace('`', '\'')

    /** "Fix all" applies the fixes of one family, so it must not mix a rule's alternative repairs. */
    override fun getFamilyName() = "$name (${finding.rule})"

    /** Half a renaming would not compile, so either every file is changed or none is. */
    override fun applyFix(project: Project, descriptor: ProblemDescriptor) {
        val changes = byPath.map { (path, edits) ->
            val isOwn = path == finding.path
            val document = if (isOwn) documentOf(descriptor) else writableDocument(project, path)
            val replacements = document?.let { edits.replacementsIn(it.immutableCharSequence) }
            if (replacements == null) {
                if (!isOwn) project.warn("The fix was not made", "${fileName(path)} is read-only or has changed.")
                return
            }
            document to replacements
        }
        for ((document, replacements) in changes) replace(project, document, replacements)
    }

    /** Here the descriptor leads to a copy of the finding's file, and no other file may be touched. */
    override fun generatePreview(project: Project, previewDescriptor: ProblemDescriptor): IntentionPreviewInfo {
        val copy = documentOf(previewDescriptor) ?: return IntentionPreviewInfo.EMPTY
        val replacements = byPath[finding.path]?.replacementsIn(copy.immutableCharSequence)
        replace(project, copy, replacements ?: return IntentionPreviewInfo.EMPTY)
        return IntentionPreviewInfo.DIFF
    }

    private fun documentOf(descriptor: ProblemDescriptor) =
        descriptor.psiElement?.containingFile?.viewProvider?.document

    /** The IDE makes only the finding's own file writable for a fix. */
    private fun writableDocument(project: Project, path: String): Document? {
        val file = StormglassService.of(project).analysis.fileAt(path)?.takeIf { it.isWritable }
        return file?.let(FileDocumentManager.getInstance()::getDocument)
    }

    private fun replace(project: Project, document: Document, replacements: List<FileEdits.Replacement>) {
        for ((start, end, text) in replacements.asReversed()) document.replaceString(start, end, text)
        PsiDocumentManager.getInstance(project).commitDocument(document)
    }
}

/** The edit that silences a finding, listed below the repairs. */
class SuppressFix(fix: Fix, finding: Finding, sources: Map<String, Source>) :
    EditFix(fix, finding, sources),
    LowPriorityAction

/** A fix's edits in one file, and the version of it that they are located in. */
private class FileEdits(private val checked: Source, private val edits: List<Edit>) {
    /**
     * The edits as offsets into [now], or null if the text that one of them touches has changed since it was checked.
     *
     * "Fix all" applies fixes one after another without checking again, so changes elsewhere must not stop them.
     */
    fun replacementsIn(now: CharSequence): List<Replacement>? {
        val then = checked.text
        val wanted = edits.map { Replacement(checked.startOf(it), checked.endOf(it), it.text) }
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

    data class Replacement(val start: Int, val end: Int, val text: String) {
        /** Whether an earlier fix has inserted this very line, as happens when two need one import. */
        fun isMadeIn(now: CharSequence, shift: Int) =
            start == end && '\n' in text && listOf(start, start + shift - text.length).any { now.startsWith(text, it) }
    }
}
