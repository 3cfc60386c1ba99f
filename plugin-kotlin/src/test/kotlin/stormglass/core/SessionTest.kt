package stormglass.core

import org.junit.Assert.assertEquals
import org.junit.Assert.assertTrue
import org.junit.Test
import stormglass.HELPER
import stormglass.KERNEL
import stormglass.ROOT
import stormglass.onDeepStack
import java.util.concurrent.CountDownLatch
import kotlin.random.Random

class SessionTest {
    private fun session() = Session { error("${it.path}: ${it.fault}") }

    @Test
    fun anySequenceOfEditsEqualsAFreshRun() {
        val corpus = ROOT.resolve("tests/corpus/cases").listFiles()!!.sorted().map { it.readText() }
        var findings = 0
        for (seed in 1..4) {
            val random = Random(seed)
            val originals = listOf(KERNEL, HELPER) + List(3) { corpus.random(random) }
            val files = originals.withIndex().associateTo(sortedMapOf()) { (index, text) -> "F$index.java" to text }
            session().use { edited ->
                repeat(20) { step ->
                    change(files, originals, random)
                    edited.retain(files.keys)
                    files.forEach(edited::put)
                    val expected = freshAnswers(files)
                    assertEquals("seed $seed, step $step", expected, answers(edited))
                    findings += expected.first.findings.size
                }
            }
        }
        assertTrue("the edits left little to compare", findings > 10)
    }

    @Test
    fun anAnswerThatAnEditOvertakesIsDropped() {
        val gate = CountDownLatch(1)
        Session({ gate.await().run { WasmCore() } }) {}.use { session ->
            session.put("Angles.java", KERNEL)
            session.put("Maths.java", HELPER)
            val before = session.revision()
            val stale = before.findings("Maths.java")
            session.put("Angles.java", "")
            gate.countDown()
            assertTrue(stale.isCancelled && before.report().isCancelled)
            assertEquals(emptyList<Finding>(), session.revision().findings("Maths.java").get())
        }
    }

    private fun freshAnswers(files: Map<String, String>) = onDeepStack {
        val core = WasmCore()
        for ((path, text) in files) core.ask(Request.setFile(path, text))
        core.ask(Request.check()) to
            files.keys.map { core.ask(Request.checkFile(it)) + core.ask(Request.checkHazards(it)) }
    }

    private fun answers(session: Session) = session.revision().run {
        report().get() to sources.keys.sorted().map { findings(it).get() + hazards(it).get() }
    }

    /** Mostly small edits, many of which break the syntax, and now and then a whole file. */
    private fun change(files: MutableMap<String, String>, originals: List<String>, random: Random) {
        val path = files.keys.random(random)
        val text = files.getValue(path)
        val at = random.nextInt(text.length + 1)
        val other = "F${random.nextInt(originals.size + 1)}.java"
        when (random.nextInt(10)) {
            0 -> if (files.size > 1) files -= path

            1 -> files[other] = files.remove(path)!!

            2, 3 -> files[other] = originals.random(random)

            4, 5 -> files[path] = text.removeRange(at, minOf(at + random.nextInt(12), text.length))

            6, 7 -> files[path] = text.replaceRange(at, at, listOf("{", "}", "\n", "/*", "\"", ";", "é").random(random))

            else -> files[path] =
                text.lines().toMutableList().apply { add(random.nextInt(size), random(random)) }.joinToString("\n")
        }
    }
}
