package stormglass.ide

import com.google.gson.JsonParser
import com.intellij.openapi.actionSystem.ActionUpdateThread
import com.intellij.openapi.actionSystem.AnActionEvent
import com.intellij.openapi.project.DumbAware
import com.intellij.testFramework.LightVirtualFile
import com.jetbrains.jsonSchema.extension.JsonSchemaProviderFactory
import org.junit.Assert.assertEquals
import org.junit.Assert.assertTrue
import org.junit.Rule
import org.junit.Test
import stormglass.ROOT
import stormglass.core.Request
import stormglass.core.WasmCore
import stormglass.core.ask
import stormglass.onDeepStack

/** What the Plugin Verifier does not check on a stand-in IDE. */
class PackageTest {
    @get:Rule
    val ide = HeadlessIde()

    private val platform = ROOT.resolve("plugin-kotlin/platform")

    @Test
    fun everyExtensionPointAttributeAndClassResolves() {
        val points = xml(platform.resolve("META-INF/IdeaPlugin.xml").inputStream()).all("extensionPoint")
        assertEquals(points.map { it.getAttribute("name") }.toSet(), Descriptor.extensions.map { it.tagName }.toSet())
        for (extension in Descriptor.extensions) {
            val point = points.single { it.getAttribute("name") == extension.tagName }
            val used = extension.properties.keys.toList()
            assertEquals(
                extension.tagName,
                emptyList<String>(),
                used - point.getAttribute("attributes").split(' ').toSet(),
            )
            for (with in point.all("with")) {
                val ours = Class.forName(extension.properties.getValue(with.getAttribute("attribute")))
                assertTrue(ours.name, Class.forName(with.getAttribute("implements")).isAssignableFrom(ours))
                assertTrue(ours.name, ours.protectionDomain.codeSource.location.path.endsWith("/lib/stormglass.jar"))
            }
        }
    }

    @Test
    fun everyActionIconAndFileThatIsNamedIsThere() {
        val actions = Descriptor.elements("action").map { it.getAttribute("id") }
        assertTrue(actions.all { Descriptor.action(it).actionUpdateThread == ActionUpdateThread.BGT })
        assertTrue(actions.containsAll(Descriptor.elements("reference").map { it.getAttribute("ref") }))
        val named = Descriptor.elements("*").flatMap { listOf("icon", "file").map(it::getAttribute) } - setOf("")
        val variants = listOf("_dark", "@20x20", "@20x20_dark").map { "/stormglass/toolWindow$it.svg" }
        assertTrue("<body>" in text("intentionDescriptions/${PortIntention::class.java.simpleName}/description.html"))
        for (file in named + variants + "/META-INF/pluginIcon.svg") xml(text(file.drop(1)).byteInputStream())
    }

    @Test
    fun theEditorsMenuHidesWhenItHasNothingToOffer() {
        val event = AnActionEvent(ide.project, emptyMap())
        Descriptor.action("Stormglass.Editor").update(event)
        assertTrue(event.presentation.isHideGroupIfEmpty)
    }

    @Test
    fun allThatTheIdeWouldHoldBackWhileItIndexesIsDumbAware() {
        val extensions = listOf(
            "localInspection" to "implementationClass",
            "codeInsight.lineMarkerProvider" to "implementationClass",
            "intentionAction" to "className",
            "toolWindow" to "factoryClass",
            "JsonSchema.ProviderFactory" to "implementation",
        ).flatMap { (point, attribute) -> Descriptor.classes(point, attribute) }
        val actions = Descriptor.elements("action").map { Descriptor.action(it.getAttribute("id")).javaClass }
        assertEquals(emptyList<Class<*>>(), (extensions + actions).filterNot(DumbAware::class.java::isAssignableFrom))
    }

    @Test
    fun theSchemaIsGivenToTheSettingsFileAndNamesEveryRule() {
        val factory = Descriptor.instance<JsonSchemaProviderFactory>("JsonSchema.ProviderFactory", "implementation")
        val provider = factory.getProviders(ide.project).single()
        val names = listOf("stormglass.toml", "Cargo.toml")
        assertEquals(listOf(true, false), names.map { provider.isAvailable(LightVirtualFile(it)) })
        val schema = JsonParser.parseString(text(provider.schemaFile.name.drop(1)))
        val keys = listOf("properties", "rules", "properties").fold(schema) { json, key -> json.asJsonObject[key] }
        assertEquals(WasmCore().ask(Request.rules()).map { it.name }, keys.asJsonObject.keySet().toList())
    }

    @Test
    fun theTemplatesGiveCodeThatChecksClean() {
        val code = xml(text("liveTemplates/TornadoVM.xml").byteInputStream()).all("template").associate { template ->
            val values = template.all("variable")
                .associate { it.getAttribute("name") to it.getAttribute("defaultValue") }
            val expanded = Regex("[$](\\w+)[$]").replace(template.getAttribute("value")) {
                if (it.groupValues[1] == "END") "" else values.getValue(it.groupValues[1]).trim('"')
            }
            template.getAttribute("name") to expanded
        }
        val array = "uk.ac.manchester.tornado.api.types.arrays.FloatArray"
        val host = "static void run($array in, $array out) { ${code["tgraph"]} } void grid() { ${code["tgrid"]} }"
        val kernels = listOf("tkernel", "tcontext", "treduce").joinToString("\n", transform = code::getValue)
        val report = onDeepStack {
            val core = WasmCore()
            core.ask(Request.setFile("Kernels.java", "class Kernels { $kernels $host }"))
            core.ask(Request.check())
        }
        assertEquals(listOf(1, 0, 0), report.kernels.map { it.tasks.size })
        assertEquals(emptyList<Any>(), report.findings + report.unresolved)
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
            assertTrue(file.name, Regex("Checked against[^/]*(platform|json)/") in file.readText())
            val resource = file.relativeTo(platform).invariantSeparatorsPath.replace(".java", ".class")
            assertEquals(resource, 1, javaClass.classLoader.getResources(resource).toList().size)
        }
    }

    private fun text(entry: String) = Descriptor.ours.getValue(entry).decodeToString()
}
