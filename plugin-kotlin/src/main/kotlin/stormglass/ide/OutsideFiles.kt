package stormglass.ide

import com.intellij.util.EnvironmentUtil
import java.io.File

private const val CONFIG = "stormglass.toml"

/**
 * The text, by path, of the files outside the project that the command line would read too: those that tell the
 * SDK's version and backend, and a `stormglass.toml` further up the repository if the project has none.
 */
fun outsideFiles(projectFolder: String?, projectFiles: Collection<String>): Map<String, String> {
    val sdk = listOf("TORNADOVM_HOME", "TORNADO_SDK").firstNotNullOfOrNull(EnvironmentUtil::getValue)
    val ofSdk = sdk?.let { listOf(File(it, "etc/tornado.release"), File(it, "etc/tornado.backend")) }.orEmpty()
    val folders =
        generateSequence(projectFolder?.let(::File)) { if (File(it, ".git").exists()) null else it.parentFile }
    val hasOwnConfig = projectFiles.any { it.endsWith("/$CONFIG") }
    val config = if (hasOwnConfig) null else folders.map { File(it, CONFIG) }.find { it.isFile }
    val readable = (ofSdk + listOfNotNull(config)).filter { it.canRead() }
    return readable.associate { it.invariantSeparatorsPath to it.readText() }
}
