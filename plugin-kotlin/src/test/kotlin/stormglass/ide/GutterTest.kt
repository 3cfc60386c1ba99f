package stormglass.ide

import com.intellij.psi.impl.DebugUtil
import com.intellij.psi.impl.source.tree.TreeElement
import org.junit.Assert.assertEquals
import org.junit.Rule
import org.junit.Test
import stormglass.HOST
import stormglass.KERNEL

class GutterTest {
    @get:Rule
    val ide = HeadlessIde()

    @Test(timeout = 300_000)
    fun theIconsNeverWaitForTheStartAndComeWithARestart() {
        val file = ide.create("Angles.java", KERNEL)
        synchronized(ide.slowDisk) { assertEquals(0, ide.markers(file).size) }
        assertEquals(file.name, ide.restarts.next())
        assertEquals("reduce", ide.markers(file).single().marked.text)
    }

    @Test
    fun theyFollowAnEditWithoutAskingTheCore() {
        val file = ide.create("Angles.java", KERNEL)
        ide.marker(file, "Test")
        val other = "static void clear(FloatArray a) { for (@Parallel int i = 0; i < 4; i++) a.set(i, 0); }"
        // In this mode nothing catches up after the edit, and only the core could tell that it adds a kernel.
        ide.inPowerSaveMode {
            ide.type(file, "class Angles {", "class Angles { $other")
            assertEquals("reduce", ide.markers(file).single().marked.text)
        }
        ide.marker(file, "Test Angles.clear")
    }

    @Test
    fun anIconStillWorksAfterItsFileHasBeenParsedAgain() {
        ide.create("Angles.java", KERNEL)
        val host = ide.create("Host.java", HOST)
        val icon = ide.marker(host, "Go to the kernel")
        val leaf = icon.marked.node as TreeElement
        ide.command { DebugUtil.performPsiModification<RuntimeException>("a new parse", leaf::rawRemove) }
        onUiThread { icon.click.accept(null) }
        assertEquals("Angles.java" to KERNEL.indexOf("reduce"), Navigation.next())
    }

    @Test
    fun theyLeadFromATaskToItsKernelAndBack() {
        val (kernel, host) = ide.create("Angles.java", KERNEL) to ide.create("Host.java", HOST)
        ide.marker(host, "Go to the kernel").let { onUiThread { it.click.accept(null) } }
        assertEquals("Angles.java" to KERNEL.indexOf("reduce"), Navigation.next())
        ide.marker(kernel, "Go to the tasks").let { onUiThread { it.click.accept(null) } }
        assertEquals("Host.java" to HOST.indexOf("task("), Navigation.next())
    }
}
