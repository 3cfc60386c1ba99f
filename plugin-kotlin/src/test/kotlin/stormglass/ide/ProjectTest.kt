package stormglass.ide

import com.intellij.openapi.vfs.VirtualFile
import org.junit.Assert.assertEquals
import org.junit.Assert.assertTrue
import org.junit.Rule
import org.junit.Test
import stormglass.HELPER
import stormglass.KERNEL
import stormglass.core.WasmCore

/** Findings follow changes anywhere in the project. */
class ProjectTest {
    @get:Rule
    val ide = HeadlessIde()

    /** The plugin must ask for the file to be highlighted again, and then give this many findings. */
    private fun assertRestartsWith(findings: Int, file: VirtualFile) {
        assertEquals(file.name, ide.restarts.next())
        assertEquals(findings, ide.inspect(file).size)
    }

    @Test
    fun anUnsavedEditInOneFileUpdatesAnother() {
        val (kernel, helper) = ide.create("Angles.java", KERNEL) to ide.create("Maths.java", HELPER)
        assertEquals(1, ide.inspect(helper).size)
        ide.type(kernel, "Maths.wrap", "Math.max")
        assertRestartsWith(0, helper)
        ide.type(kernel, "Math.max", "Maths.wrap")
        assertRestartsWith(1, helper)
    }

    @Test
    fun soDoesRenamingDeletingAddingOrRewritingOne() {
        val (kernel, helper) = ide.create("Angles.java", KERNEL) to ide.create("Maths.java", HELPER)
        assertEquals(1, ide.inspect(helper).size)
        ide.rename(kernel, "Angles.txt")
        assertRestartsWith(0, helper)
        ide.rename(kernel, "Other.java")
        assertRestartsWith(1, helper)
        ide.delete(kernel)
        assertRestartsWith(0, helper)
        val added = ide.create("Angles.java", KERNEL)
        assertRestartsWith(1, helper)
        ide.changeOnDisk(added, "class Angles {}")
        assertRestartsWith(0, helper)
    }

    @Test
    fun theConfigurationAppliesAndAMistakeInItIsReported() {
        ide.create("Angles.java", KERNEL)
        val helper = ide.create("Maths.java", HELPER)
        val config = ide.create("stormglass.toml", "[rules]\nfloat-remainder = \"off\"\n")
        assertEquals(0, ide.inspect(helper).size)
        ide.type(config, "off", "warning")
        assertRestartsWith(1, helper)
        ide.type(config, "float-remainder", "float-remaindr")
        assertTrue("float-remaindr" in ide.notifications.next())
    }

    @Test
    fun aProjectWithoutTornadoVmIsNotReadUntilItUsesIt() {
        val helper = ide.create("Maths.java", HELPER)
        assertEquals(0, ide.inspect(helper).size)
        assertEquals(0, ide.scans)
        ide.create("Angles.java", KERNEL)
        assertEquals(1, ide.inspect(helper).size)
    }

    @Test
    fun afterATrapTheFileIsSetAsideAndTheRestIsStillChecked() {
        // Running out of memory makes the shipped module really trap.
        System.setProperty(WasmCore.LIMIT_PROPERTY, "12")
        try {
            val helper = ide.create("Maths.java", HELPER)
            val huge = ide.create("Huge.java", KERNEL + " ".repeat(3_900_000))
            ide.create("Angles.java", KERNEL.replace("Angles", "Small"))
            assertEquals(0, ide.inspect(huge).size)
            val notification = ide.notifications.next()
            assertTrue(notification, notification.startsWith("Huge.java: set aside") && "12 MB" in notification)
            assertEquals(1, ide.inspect(helper).size)

            ide.type(huge, ide.document(huge).text, KERNEL.replace("360", "i % 2f"))
            assertEquals(1, ide.inspect(huge).size)
        } finally {
            System.clearProperty(WasmCore.LIMIT_PROPERTY)
        }
    }
}
