package stormglass.run

import java.io.File
import java.nio.file.Files
import java.nio.file.StandardCopyOption
import java.util.zip.CRC32

/** This machine as Rust's `std::env::consts` names it, such as `linux-x86_64`. */
private val PLATFORM = run {
    val system = System.getProperty("os.name").lowercase()
    val os = if (system.startsWith("mac")) "macos" else system.substringBefore(' ')
    "$os-${System.getProperty("os.arch").replace("amd64", "x86_64")}"
}

/**
 * Unpacks the sidecar that the zip carries into [folder], unless it is there already. It travels inside a jar because
 * some IDEs drop the run bit when they install a plugin, and because Windows cannot replace a program that is running.
 */
fun bundledSidecar(folder: File): File {
    val name = if (PLATFORM.startsWith("windows")) "stormglass.exe" else "stormglass"
    val bytes = Sidecar::class.java.getResourceAsStream("/stormglass/sidecar/$PLATFORM/$name")?.use { it.readBytes() }
        ?: throw SidecarException(
            "this plugin was built on another platform than $PLATFORM. Build `stormglass` here, " +
                "and name it in Settings | Tools | Stormglass.",
        )
    val program = folder.resolve(CRC32().apply { update(bytes) }.value.toString(16)).resolve(name)
    if (!program.canExecute()) {
        val draft = Files.createTempFile(Files.createDirectories(program.parentFile.toPath()), name, null)
        Files.write(draft, bytes).toFile().setExecutable(true)
        Files.move(draft, program.toPath(), StandardCopyOption.ATOMIC_MOVE)
    }
    return program
}
