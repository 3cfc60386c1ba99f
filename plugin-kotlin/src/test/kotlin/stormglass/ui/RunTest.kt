package stormglass.ui

import com.formdev.flatlaf.FlatLightLaf
import com.intellij.ide.impl.TrustedProjects
import com.intellij.ide.util.PropertiesComponent
import com.intellij.openapi.options.Configurable
import com.intellij.openapi.options.ConfigurationException
import com.intellij.openapi.vfs.VirtualFile
import com.intellij.testFramework.LightVirtualFile
import org.junit.After
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertThrows
import org.junit.Assert.assertTrue
import org.junit.Before
import org.junit.Rule
import org.junit.Test
import org.junit.rules.TemporaryFolder
import stormglass.KERNEL
import stormglass.ROOT
import stormglass.ide.Descriptor
import stormglass.ide.HeadlessIde
import stormglass.ide.KernelTests
import stormglass.ide.ModuleSetup
import stormglass.ide.Navigation
import stormglass.ide.await
import stormglass.ide.next
import stormglass.ide.onUiThread
import stormglass.ide.store
import stormglass.ide.storedSettings
import stormglass.run.Setting
import stormglass.run.Settings
import java.util.Properties
import javax.swing.JTabbedPane
import javax.swing.SwingUtilities

/** Test, Repair and the settings page, against the real sidecar. */
class RunTest {
    @get:Rule
    val ide = HeadlessIde()

    @get:Rule
    val folder = TemporaryFolder()

    private lateinit var panel: TestsPanel
    private val page = Descriptor.instance<Configurable>("applicationConfigurable", "instance")

    @Before
    fun open() = onUiThread {
        FlatLightLaf.setup()
        panel = KernelTests.of(ide.project).panel
    }

    @After
    fun restore() {
        TrustedProjects.trustsAll = true
        useSettings()
    }

    @Test
    fun withoutTornadoVmTheGutterIconSimulatesAndSaysSo() {
        clickTest(create("a.get(i) + 1"))
        awaitRow("passed in the simulator only")
        assertTrue(text("Verdict"), "No TornadoVM was found" in text("Verdict"))
        assertEquals("Tests", ide.window.shownTab)
    }

    @Test
    fun runAgainTestsTheTextAsItIsNowAndShowsAHazardWithItsLine() {
        val file = create("a.get(i) + 1")
        clickTest(file)
        awaitRow("passed in the simulator only")
        ide.type(file, "a.set(i, a.get(i) + 1)", "a.set(0, a.get(0) + i)")
        press(panel, "Run Again")
        awaitRow("failed in the simulator only")
        assertTrue(text("Verdict"), "Angles.java:7" in text("Verdict"))
    }

    @Test
    fun theActionTakesTheKernelAtTheCaretOrElseAllInTheFile() {
        val file = create("1")
        val other = "static void clear(FloatArray a) { for (@Parallel int i = 0; i < 4; i++) a.set(i, 0); }"
        ide.type(file, "class Angles {", "class Angles { $other")
        ide.marker(file, "Test Angles.clear")
        val tested = { onUiThread { panel.tree.rows.map { it.text } } }
        assertTrue(ide.perform("Stormglass.Test", file, caretAt = "getSize"))
        assertEquals(listOf("Angles.reduce"), tested())
        assertTrue(ide.perform("Stormglass.Test", file, caretAt = "import"))
        assertEquals(listOf("Angles.reduce", "Angles.clear"), tested())
        assertFalse(ide.perform("Stormglass.Test", ide.create("Empty.java", "class Empty {}")))
        assertFalse(ide.perform("Stormglass.RunProgram", file))
    }

    @Test
    fun theSidecarIsGivenTheClassPathAndJdkOfTheKernelsModule() {
        val (listener, heard) = folder.newFile() to folder.newFile()
        listener.writeText("#!/bin/sh\n{ printenv JAVA_HOME; cat; } > '$heard'\n")
        listener.setExecutable(true)
        store(Setting.SIDECAR, listener.path)
        val file = create("1")
        ide.modules[file] = ModuleSetup(emptyList(), listOf("module.jar"), "/module-jdk")
        clickTest(file)
        await { "Angles.java" in heard.readText() }
        assertEquals("/module-jdk", heard.readLines().first())
        assertTrue(heard.readText(), """"classpath":["module.jar"]""" in heard.readText())
    }

    @Test
    fun anUntrustedProjectRunsNothing() {
        TrustedProjects.trustsAll = false
        clickTest(create("1"))
        assertTrue("trust the project" in ide.notifications.next())
        assertEquals(emptyList<Row>(), onUiThread { panel.tree.rows })
    }

    @Test
    fun onADeviceEveryTabIsFilledAndARunCanBeCancelled() {
        val sdk = requireSdk()
        folder.root.resolve("stormglass.toml").writeText("[device]\ntimeout = 600")
        useSettings(Setting.TORNADOVM to sdk, Setting.SIZE to "256", Setting.KEEP to folder.root.resolve("kept").path)
        clickTest(create("(i - 100) / 2"))
        awaitRow("javac")
        press(panel, "Cancel")
        awaitRow("cancelled")

        press(panel, "Run Again")
        awaitRow("failed on the device")
        await { "Device" in text("Buffers") }
        val wanted = mapOf(
            "Verdict" to "compiler",
            "Inputs and Differences" to "256 float values",
            "Bytecodes" to "LAUNCH",
        )
        for ((tab, part) in wanted) {
            assertTrue(text(tab), part in text(tab))
            screenshot(panel, "Tests-${tab.substringBefore(' ')}")
        }
        assertTrue(folder.root.resolve("kept/AnglesReduceTest.java").isFile)
        press(panel, "Open Device Code")
        val code = Navigation.opened.next().first as LightVirtualFile
        assertTrue("__kernel void reduce" in code.content && !code.isWritable && !code.fileType.isBinary)
    }

    @Test
    fun onADeviceRepairMendsAFailedKernelInTheEditor() {
        useSettings(Setting.TORNADOVM to requireSdk(), Setting.SIZE to "256")
        val file = create("(i - 100) / 2")
        val before = ide.document(file).text
        clickTest(file)
        awaitRow("failed on the device")
        press(panel, "Repair")
        awaitRow("repaired")
        assertTrue(text("Verdict"), "now agrees" in text("Verdict") && ide.document(file).text != before)
        screenshot(panel, "Tests-Repaired")
        press(panel, "Run Again")
        awaitRow("passed on the device")
    }

    @Test
    fun theUiThreadGoesOnWhileTheSettingsAreChecked() {
        var wasFree = false
        onUiThread {
            (page.createComponent() as SettingsForm).settings = Settings(mapOf(Setting.TORNADOVM to folder.root.path))
            SwingUtilities.invokeLater { wasFree = true }
            assertThrows(ConfigurationException::class.java) { page.apply() }
            assertTrue(wasFree)
        }
    }

    @Test
    fun theSettingsPageRefusesWhatCannotWork() {
        val refusals = listOf(
            Triple(Setting.SIZE, "-3", "whole number"),
            Triple(Setting.DEVICE, "gpu", "such as 0:1"),
            Triple(Setting.JDK, "jdk", "absolute path"),
            Triple(Setting.KEEP, folder.newFile().resolve("under").path, "cannot be written"),
            Triple(Setting.SIDECAR, folder.root.path, "not a program"),
            Triple(Setting.TORNADOVM, folder.root.path, "not a TornadoVM SDK"),
        )
        for ((setting, value, reason) in refusals) {
            val refusal = assertThrows(ConfigurationException::class.java) { useSettings(setting to value) }
            val message = refusal.message.orEmpty()
            assertTrue(message, reason in message && storedSettings().values.isEmpty())
        }
        useSettings(Setting.SIZE to " 512 ", Setting.DEVICE to "0:1")
        assertEquals(mapOf("size" to 512, "device" to "0:1"), storedSettings().params)
        screenshot(page.createComponent().also { page.reset() }, "Settings")
        assertFalse(page.isModified)
    }

    @Test
    fun settingsOfTheFirstReleaseAreRead() {
        val stored = Properties()
        ROOT.resolve("tests/released/plugin-settings.properties").reader().use(stored::load)
        val keys = stored.stringPropertyNames()
        keys.forEach { PropertiesComponent.getInstance().setValue(it, stored.getProperty(it)) }
        val read = storedSettings().values
        useSettings()
        val expected = mapOf(
            Setting.TORNADOVM to "/sdk/tornadovm",
            Setting.JDK to "/sdk/jdk",
            Setting.DEVICE to "0:1",
            Setting.SIZE to "512",
            Setting.KEEP to "/kept",
            Setting.SIDECAR to "/bin/stormglass",
        )
        assertEquals(expected, read)
    }

    private fun create(body: String) =
        ide.createOnDisk(folder.root.resolve("Angles.java"), KERNEL.replace("Maths.wrap(a.get(i), 360)", body))

    private fun clickTest(file: VirtualFile) = ide.marker(file, "Test").let { onUiThread { it.click.accept(null) } }

    private fun awaitRow(part: String) = await({ "${panel.tree.rows} ${text("Verdict")}" }) {
        onUiThread { panel.tree.selected?.aside.orEmpty() }.contains(part)
    }

    private fun text(tab: String): String {
        val tabs = descendants(panel).filterIsInstance<JTabbedPane>().single()
        onUiThread { tabs.selectedIndex = tabs.indexOfTab(tab) }
        return textOf(tabs.selectedComponent)
    }
}
