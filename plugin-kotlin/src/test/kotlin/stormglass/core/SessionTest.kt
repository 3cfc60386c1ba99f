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
                for (step in 1..20) {
                    change(files, originals, random)
                    edited.retain(files.keys)
                    files.forEach(edited::put)
                    val actual = files.keys.map { edited.revision().findings(it).get() }
                    // Each step warms the caches for the next, but a fresh core is too slow to start for all of them.
                    if (step % 4 != 0) continue
                    val fresh = freshCore(files)
                    val expected = onDeepStack { files.keys.map { fresh.ask(Request.checkFile(it)) } }
                    assertEquals("seed $seed, step $step", expected, actual)
                    findings += expected.sumOf { it.size }
                    if (step < 20) continue
                    val report = onDeepStack { fresh.ask(Request.check()) }
                    assertEquals("seed $seed", report, edited.revision().report().get())
                }
            }
        }
        assertTrue("the edits left little to compare", findings > 5)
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

    private fun freshCore(files: Map<String, String>) =
        WasmCore().apply { for ((path, text) in files) ask(Request.setFile(path, text)) }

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

            6, 7 -> files[path] = text.replaceRange(at, at, "{}\n/*\";é".random(random).toString())

            else -> files[path] =
                text.lines().toMutableList().apply { add(random.nextInt(size), random(random)) }.joinToString("\n")
        }
    }
}
