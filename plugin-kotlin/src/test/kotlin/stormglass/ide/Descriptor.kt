package stormglass.ide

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

    val extensions = xml(ours.getValue("META-INF/plugin.xml").inputStream()).all("extensions").flatMap { it.all("*") }

    fun classes(point: String, attribute: String): List<Class<*>> =
        extensions.filter { it.tagName == point }.map { Class.forName(it.getAttribute(attribute)) }

    /** Makes the one extension of a kind, as the IDE would. */
    inline fun <reified T> instance(point: String, attribute: String) =
        classes(point, attribute).single().getConstructor().newInstance() as T
}

fun xml(input: InputStream): Element =
    input.use { DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(it).documentElement }

fun Element.all(tag: String) = getElementsByTagName(tag).run { List(length) { item(it) as Element } }
