package stormglass.ide

import com.intellij.codeInsight.intention.preview.IntentionPreviewInfo
import com.intellij.codeInspection.LocalQuickFix
import com.intellij.codeInspection.ProblemDescriptor
import com.intellij.codeInspection.ProblemDescriptorBase
import com.intellij.codeInspection.ProblemHighlightType
import com.intellij.psi.PsiFile
import org.junit.Assert.assertEquals
import org.junit.Assert.assertTrue
import org.junit.Rule
import org.junit.Test
import stormglass.HELPER
import stormglass.HOST
import stormglass.KERNEL
import stormglass.RACE_AND_REMAINDER
import java.util.concurrent.CountDownLatch

class InspectionTest {
    @get:Rule
    val ide = HeadlessIde()

    private fun faultyHelper() = ide.create("Maths.java", HELPER).also { ide.create("Angles.java", KERNEL) }

    private val ProblemDescriptor.range get() = textRangeInElement.shiftRight(psiElement.textRange.startOffset)

    private val ProblemDescriptor.repair get() = fixes.first() as LocalQuickFix

    private val ProblemDescriptor.suppression get() = fixes.last() as LocalQuickFix

    @Test
    fun aFindingAfterAnEmojiHasTheRightRangeAndItsReasonInTheTooltip() {
        val problem = ide.inspect(faultyHelper()).single()
        assertEquals(HELPER.indexOf("a % b"), problem.range.startOffset)
        assertEquals("a % b", problem.range.substring(HELPER))
        assertTrue(problem.descriptionTemplate, "does not compile" in problem.descriptionTemplate)
        assertTrue(problem.descriptionTemplate, '`' !in problem.descriptionTemplate)
        for (part in listOf("<code>float</code>", "Angles.reduce", "TornadoVM", "To fix:")) {
            assertTrue(problem.tooltipTemplate, part in problem.tooltipTemplate)
        }
    }

    @Test
    fun inspectCodeGivesWhatTheEditorShows() {
        val file = faultyHelper()
        val (batch, editor) = listOf(false, true).map { inEditor ->
            ide.inspectOnce(file, inEditor).map { it.range to it.descriptionTemplate }
        }
        assertEquals(1, batch.size)
        assertEquals(batch, editor)
    }

    @Test
    fun aFindingIsAWarningUntilTheTargetIsKnown() {
        val file = faultyHelper()
        assertEquals(ProblemHighlightType.WARNING, ide.inspect(file).single().highlightType)
        ide.create("stormglass.toml", "tornadovm = '5.2.0'\nbackend = 'opencl'")
        val highlight = ide.inspect(file).single().highlightType
        assertEquals(ProblemHighlightType.GENERIC_ERROR_OR_WARNING, highlight)
    }

    @Test
    fun aFixRepairsTheDocument() {
        val file = faultyHelper()
        val problem = ide.inspect(file).single()
        ide.command { problem.repair.applyFix(ide.project, problem) }
        assertEquals(HELPER.replace("a % b", "a - b * (long) (a / b)"), ide.document(file).text)
        assertEquals(0, ide.inspect(file).size)
    }

    @Test
    fun aFixChangesEveryFileThatItConcernsOrNone() {
        val faulty = KERNEL.replace("reduce", "kernel")
        val host = HOST.replace("reduce", "kernel")
        val files = listOf(ide.create("Angles.java", faulty), ide.create("Host.java", host))
        val problem = ide.inspect(files[0]).single()

        files[1].isWritable = false
        ide.command { problem.repair.applyFix(ide.project, problem) }
        assertEquals("Host.java is read-only or has changed.", ide.notifications.next())
        assertEquals(faulty, ide.document(files[0]).text)

        files[1].isWritable = true
        ide.command { problem.repair.applyFix(ide.project, problem) }
        val renamed = listOf(faulty, host).map { it.replace("kernel", "kernelTask") }
        assertEquals(renamed, files.map { ide.document(it).text })
    }

    @Test
    fun suppressingRemovesTheFinding() {
        val file = faultyHelper()
        val problem = ide.inspect(file).single()
        ide.command { problem.suppression.applyFix(ide.project, problem) }
        assertTrue("stormglass: allow(float-remainder)" in ide.document(file).text)
        assertEquals(0, ide.inspect(file).size)
    }

    @Test
    fun aPreviewChangesOnlyTheCopy() {
        val file = faultyHelper()
        val problem = ide.inspect(file).single()
        val copy = ide.psi(file).copy() as PsiFile
        val onCopy = ProblemDescriptorBase(copy, copy, "", null, problem.highlightType, false, null, true, true)
        ide.command {
            assertEquals(IntentionPreviewInfo.DIFF, problem.suppression.generatePreview(ide.project, onCopy))
        }
        assertTrue("stormglass: allow" in copy.viewProvider.document.text)
        assertEquals(HELPER, ide.document(file).text)
    }

    @Test
    fun aFixFollowsAnEditElsewhereAndIsNotMadeTwice() {
        val file = faultyHelper()
        val problem = ide.inspect(file).single()
        ide.type(file, "class Maths", "final class Maths")
        ide.command { problem.suppression.applyFix(ide.project, problem) }
        val fixed = ide.document(file).text
        assertEquals("// stormglass: allow(float-remainder)", fixed.lines()[2].trim())
        ide.command { problem.suppression.applyFix(ide.project, problem) }
        assertEquals(fixed, ide.document(file).text)
    }

    @Test
    fun aFixIsDroppedOnceItsOwnPlaceChanges() {
        val file = faultyHelper()
        val problem = ide.inspect(file).single()
        ide.type(file, "a % b", "b % a")
        ide.command { problem.repair.applyFix(ide.project, problem) }
        assertEquals(HELPER.replace("a % b", "b % a"), ide.document(file).text)
        assertEquals("Maths.java is read-only or has changed.", ide.notifications.next())
    }

    @Test
    fun aSlowStartDoesNotHoldUpTheEditorAndRestartsItLater() {
        val file = faultyHelper()
        synchronized(ide.slowDisk) { assertEquals(0, ide.inspectOnce(file, inEditor = true).size) }
        assertEquals(file.name, ide.restarts.next())
        assertEquals(1, ide.inspect(file).size)
    }

    @Test
    fun aHazardReachesTheEditorAfterTheFastPass() {
        val file = ide.create("Angles.java", KERNEL.replace("a.set(i, Maths.wrap(a.get(i), 360))", "a.set(0, i)"))
        while (ide.inspectOnce(file, inEditor = true).isEmpty()) assertEquals(file.name, ide.restarts.next())
        assertTrue("thread" in ide.inspectOnce(file, inEditor = true).single().tooltipTemplate)
    }

    @Test
    fun theCheckBeforeACommitGetsEverythingInAClosedFileEvenAtTheStart() {
        val file = ide.create("Angles.java", RACE_AND_REMAINDER)
        assertEquals(2, ide.inspectForCommit(file).size)
    }

    @Test
    fun theOpenFileHasFindingsBeforeTheRestIsReadButNoFixes() {
        val file = ide.create("Angles.java", KERNEL.replace("Maths.wrap(a.get(i), 360)", "a.get(i) % 360"))
        val gate = CountDownLatch(1)
        ide.createSlowly("Other.java", gate)
        try {
            while (ide.inspectOnce(file, inEditor = true).isEmpty()) assertEquals(file.name, ide.restarts.next())
            assertEquals(0, ide.inspectOnce(file, inEditor = true).single().fixes.size)
            ide.restarts.clear()
        } finally {
            gate.countDown()
        }
        assertEquals("Stormglass is reading the project", StandInApplication.tasks.next())
        assertEquals(file.name, ide.restarts.next())
        assertEquals(2, ide.inspectOnce(file, inEditor = true).single().fixes.size)
    }

    @Test
    fun theStartGoesOnThoughTypingOvertakesTheFirstFindings() {
        val file = ide.create("Angles.java", KERNEL)
        ide.psi(file)
        StormglassService.of(ide.project).analysis.awaitFileAt(file.path)
        ide.type(file, "360", "180")
        ide.inspectOnce(file, inEditor = true)
        assertEquals("Stormglass is reading the project", StandInApplication.tasks.next())
    }

    @Test
    fun theUiThreadNeverWaitsForTheCore() {
        val file = faultyHelper()
        assertEquals(1, ide.inspect(file).size)
        assertEquals(0, onUiThread { ide.inspect(file) }.size)
    }
}
