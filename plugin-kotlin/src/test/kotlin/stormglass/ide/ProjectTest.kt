package stormglass.ide

import com.intellij.openapi.vfs.VirtualFile
import com.intellij.openapi.wm.CustomStatusBarWidget
import com.intellij.openapi.wm.StatusBarWidgetFactory
import com.intellij.openapi.wm.ToolWindowFactory
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertTrue
import org.junit.Rule
import org.junit.Test
import org.junit.rules.TemporaryFolder
import stormglass.HELPER
import stormglass.KERNEL
import stormglass.core.WasmCore
import java.util.concurrent.CompletableFuture
import javax.swing.JLabel

/** Findings follow changes anywhere in the project. */
class ProjectTest {
    @get:Rule
    val ide = HeadlessIde()

    @get:Rule
    val folder = TemporaryFolder()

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
        assertFalse(Descriptor.instance<ToolWindowFactory>("toolWindow", "factoryClass").shouldBeAvailable(ide.project))
        assertFalse(onUiThread { ide.window.hasButton })
        ide.create("Angles.java", KERNEL)
        assertEquals(1, ide.inspect(helper).size)
        await { ide.window.hasButton }
    }

    @Test
    fun theWindowGetsItsButtonThoughTheEditorWasHighlightedFirst() {
        ide.window.registered = CompletableFuture()
        ide.inspect(ide.create("Angles.java", KERNEL))
        onUiThread { ide.window.registered.complete(Unit) }
        await { ide.window.hasButton }
    }

    @Test
    fun aFileOutsideTheProjectCausesNoScan() {
        val kernel = ide.create("Angles.java", KERNEL)
        ide.inspect(kernel)
        val scans = ide.scans
        ide.createOutside("/target/classes/Angles.class")
        ide.inspect(kernel)
        assertEquals(scans, ide.scans)
    }

    @Test
    fun theStatusBarShowsTheTargetOfTheSelectedFilesModule() {
        val files = listOf("5.2.0", "4.0.1").map { version ->
            val module = folder.newFolder(version)
            val build = "dependencies { implementation 'io.github.beehive-lab:tornado-api:$version' }"
            ide.createOnDisk(module.resolve("build.gradle"), build)
            version to ide.createOnDisk(module.resolve("Angles.java"), "package v${version[0]};\n$KERNEL")
        }
        val factory = Descriptor.instance<StatusBarWidgetFactory>("statusBarWidgetFactory", "implementation")
        assertEquals(factory.id, Descriptor.elements("statusBarWidgetFactory").single().getAttribute("id"))
        val label = onUiThread { (factory.createWidget(ide.project) as CustomStatusBarWidget).component as JLabel }
        assertFalse(label.isVisible)
        ide.inspect(files[1].second)
        for ((version, file) in files) {
            ide.document(file)
            await({ label.text }) { onUiThread { label.isVisible && label.text == "TornadoVM $version" } }
        }
    }

    @Test
    fun eachModuleHasItsOwnSourcesClassPathAndJdkEvenBeforeTheProjectIsRead() {
        val setups = listOf("a", "b").associate { name ->
            val module = folder.newFolder(name)
            val file = ide.createOnDisk(module.resolve("Angles.java"), "package $name;\n$KERNEL")
            file to ModuleSetup(listOf(module.path), listOf("$name.jar"), "/jdk-$name")
        }
        ide.modules += setups
        assertEquals(setups.values.toList(), setups.keys.map { ModuleSetup.of(ide.project, it.path) })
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
