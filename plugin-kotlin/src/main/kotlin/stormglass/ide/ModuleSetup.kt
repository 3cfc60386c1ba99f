package stormglass.ide

import com.intellij.openapi.project.Project
import com.intellij.openapi.roots.ModuleRootManager
import com.intellij.openapi.roots.OrderEnumerator
import com.intellij.openapi.roots.ProjectFileIndex
import com.intellij.openapi.vfs.VirtualFile
import java.io.File

/** What a module's code sees. The class path holds the modules' own output too, for generated classes and Kotlin. */
data class ModuleSetup(val sources: List<String>, val classpath: List<String>, val jdk: String?) {
    val params get() = mapOf("sources" to sources, "classpath" to classpath)

    companion object {
        /** That of the module which holds this file, or of the whole project if none does. */
        fun of(project: Project, path: String?): ModuleSetup {
            val file = path?.let { StormglassService.of(project).analysis.awaitFileAt(it) }
            return reading { holding(project, file) }
        }

        private fun holding(project: Project, file: VirtualFile?): ModuleSetup {
            val module = file?.let(ProjectFileIndex.getInstance(project)::getModuleForFile)
            val roots = module?.let(ModuleRootManager::getInstance)
            // An enumerator keeps the filters that it is given, so each list needs a new one.
            val entries = { roots?.orderEntries()?.recursively() ?: OrderEnumerator.orderEntries(project) }
            val sources = entries().withoutSdk().withoutLibraries().sourcePathsList.pathList
            val classpath = entries().withoutSdk().pathsList.pathList
            return ModuleSetup(sources.filter { File(it).isDirectory }, classpath, roots?.sdk?.homePath)
        }
    }
}
