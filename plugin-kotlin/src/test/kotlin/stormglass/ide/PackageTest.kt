package stormglass.ide

import org.junit.Assert.assertEquals
import org.junit.Assert.assertTrue
import org.junit.Test
import stormglass.ROOT
import stormglass.core.Request
import stormglass.core.WasmCore
import stormglass.core.ask

/** What the Plugin Verifier does not check on a stand-in IDE. */
class PackageTest {
    private val platform = ROOT.resolve("plugin-kotlin/platform")

    @Test
    fun everyExtensionPointAttributeAndClassResolves() {
        val points = xml(platform.resolve("META-INF/IdeaPlugin.xml").inputStream()).all("extensionPoint")
        assertEquals(points.map { it.getAttribute("name") }.toSet(), Descriptor.extensions.map { it.tagName }.toSet())
        for (extension in Descriptor.extensions) {
            val point = points.single { it.getAttribute("name") == extension.tagName }
            val used = extension.attributes.run { List(length) { item(it).nodeName } }
            assertEquals(
                extension.tagName,
                emptyList<String>(),
                used - point.getAttribute("attributes").split(' ').toSet(),
            )
            for (with in point.all("with")) {
                val ours = Class.forName(extension.getAttribute(with.getAttribute("attribute")))
                assertTrue(ours.name, Class.forName(with.getAttribute("implements")).isAssignableFrom(ours))
                assertTrue(ours.name, ours.protectionDomain.codeSource.location.path.endsWith("/lib/stormglass.jar"))
            }
            if (extension.hasAttribute("icon")) assertTrue(extension.getAttribute("icon").drop(1) in Descriptor.ours)
        }
    }

    @Test
    fun everyRuleIsAnInspectionWithADescriptionAndALineOfHelp() {
        val rules = WasmCore().ask(Request.rules()).map { it.name }
        val inspections = Descriptor.extensions.filter { it.tagName == "localInspection" }
        assertEquals(rules.map(::inspectionName), inspections.map { it.getAttribute("shortName") })
        for (rule in rules) {
            assertTrue(rule, "<p>" in text("inspectionDescriptions/${inspectionName(rule)}.html"))
            assertTrue(rule, "href='$rule'" in text("stormglass/help.html"))
        }
    }

    @Test
    fun theZipHoldsOnlyJarsAndNothingThatTheIdeSupplies() {
        assertTrue(Descriptor.jars.keys.all { it.matches(Regex("stormglass/lib/[^/]+\\.jar")) })
        val entries = Descriptor.jars.values.flatMap { it.keys }
        assertEquals(emptyList<String>(), entries.filter { it.startsWith("com/intellij") || it.startsWith("kotlin/") })
    }

    @Test
    fun eachDeclarationCitesItsSourceAndFillsARealGap() {
        for (file in platform.walk().filter { it.extension == "java" }) {
            assertTrue(file.name, Regex("Checked against[^/]*platform/") in file.readText())
            val resource = file.relativeTo(platform).invariantSeparatorsPath.replace(".java", ".class")
            assertEquals(resource, 1, javaClass.classLoader.getResources(resource).toList().size)
        }
    }

    private fun text(entry: String) = Descriptor.ours.getValue(entry).decodeToString()
}
