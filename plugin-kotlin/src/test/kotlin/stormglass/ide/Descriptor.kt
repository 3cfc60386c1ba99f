package stormglass.ide

import com.intellij.openapi.actionSystem.AnAction
import org.w3c.dom.Element
import java.io.File
import java.io.InputStream
import java.util.zip.ZipFile
import java.util.zip.ZipInputStream
import javax.xml.parsers.DocumentBuilderFactory

/** The built zip, and the plugin.xml in it. */
object Descriptor {
    /** The contents of each jar, by the jar's path in the zip and then by the entry's. */
    val jars: Map<String, Map<String, ByteArray>> = ZipFile(File(System.getProperty("stormglass.zip"))).use { zip ->
        zip.entries().toList().filterNot { it.isDirectory }.associate { file ->
            val jar = ZipInputStream(zip.getInputStream(file))
            file.name to generateSequence { jar.nextEntry }.associate { it.name to jar.readBytes() }
        }
    }

    val ours = jars.getValue("stormglass/lib/stormglass.jar")

    private val descriptors =
        listOf("plugin.xml", "stormglass-json.xml").map { xml(ours.getValue("META-INF/$it").inputStream()) }

    val extensions = descriptors.flatMap { it.all("extensions") }
        .flatMap { list -> list.all("*").filter { it.parentNode === list } }

    fun elements(tag: String) = descriptors.flatMap { it.all(tag) }

    fun action(id: String): AnAction {
        val element = (elements("action") + elements("group")).single { it.getAttribute("id") == id }
        val type = Class.forName(element.getAttribute("class"))
        return type.getConstructor().newInstance() as AnAction
    }

    fun classes(point: String, attribute: String): List<Class<*>> =
        extensions.filter { it.tagName == point }.map { Class.forName(it.properties.getValue(attribute)) }

    /** Makes the one extension of a kind, as the IDE would. */
    inline fun <reified T> instance(point: String, attribute: String) =
        classes(point, attribute).single().getConstructor().newInstance() as T
}

fun xml(input: InputStream): Element =
    input.use { DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(it).documentElement }

fun Element.all(tag: String) = getElementsByTagName(tag).run { List(length) { item(it) as Element } }

/** An extension's attributes, and the child elements that some kinds have instead. */
val Element.properties: Map<String, String>
    get() = attributes.run { List(length) { item(it) } }.associate { it.nodeName to it.nodeValue } +
        all("*").associate { it.tagName to it.textContent }
