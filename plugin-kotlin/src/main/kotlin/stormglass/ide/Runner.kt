package stormglass.ide

import com.google.gson.JsonElement
import com.intellij.openapi.Disposable
import com.intellij.openapi.fileEditor.FileDocumentManager
import com.intellij.openapi.progress.ProgressIndicator
import com.intellij.openapi.progress.Task
import com.intellij.openapi.project.Project
import com.intellij.openapi.roots.OrderEnumerator
import stormglass.core.Kernel
import stormglass.run.Listener
import stormglass.run.Sidecar
import java.io.File
import java.io.IOException
import java.util.concurrent.CancellationException
import java.util.concurrent.ConcurrentHashMap
import java.util.concurrent.ExecutionException
import java.util.concurrent.TimeUnit
import java.util.concurrent.TimeoutException

/** Does work that runs the project's code, through one sidecar that keeps its worker JVM warm. */
class Runner(private val project: Project) : Disposable {
    private val running = ConcurrentHashMap.newKeySet<Job>()
    private var sidecar: Sidecar? = null
    private var isDisposed = false

    /** Where the sidecar runs, and so where the relative paths in its answers start. */
    val folder: File? = project.basePath?.let(::File)?.takeIf { it.isDirectory }

    /** Call it on the UI thread. It returns false, and tells the user, if the project is not trusted. */
    fun start(title: String, work: Job.() -> Unit): Boolean {
        if (!isTrusted(project)) {
            project.warn("Stormglass did not run the kernel", "This runs your code, so trust the project first.")
            return false
        }
        // The sidecar reads the files, as a compiler would.
        FileDocumentManager.getInstance().saveAllDocuments()
        val job = Job().also(running::add)
        object : Task.Backgroundable(project, title, true) {
            override fun run(indicator: ProgressIndicator) = job.run(indicator, title, work)
        }.queue()
        return true
    }

    fun cancelAll() = running.forEach { it.isCancelled = true }

    /** For a request that runs nothing, about a run that this sidecar made. */
    @Synchronized
    fun ask(method: String, params: Map<String, Any?>) = sidecar?.call(method, params)

    @Synchronized
    override fun dispose() {
        isDisposed = true
        cancelAll()
        sidecar?.close()
    }

    @Synchronized
    private fun sidecar(program: File): Sidecar {
        if (isDisposed) throw CancellationException()
        sidecar?.takeIf { it.isAlive && it.program == program }?.let { return it }
        sidecar?.close()
        return startSidecar(program, folder).also { sidecar = it }
    }

    /** One background task. */
    inner class Job {
        lateinit var indicator: ProgressIndicator
            private set

        @Volatile
        internal var isCancelled = false

        private val settings = storedSettings()
        private val program by lazy { sidecarProgram(settings) }

        /** The class path holds the modules' own output too, for classes that are generated or are not Java. */
        private val roots by lazy {
            reading {
                val entries = { OrderEnumerator.orderEntries(project).withoutSdk() }
                val sources = entries().withoutLibraries().sourcePathsList.pathList.filter { File(it).isDirectory }
                mapOf("sources" to sources, "classpath" to entries().pathsList.pathList)
            }
        }

        /** Calls a method on one kernel. It throws [CancellationException] or an [IOException]. */
        fun call(method: String, kernel: Kernel, listener: Listener): JsonElement {
            val params = mapOf("paths" to listOf(kernel.path), "kernel" to kernel.declaration)
            val answer = sidecar(program).call(method, settings.params + roots + params) { name, news ->
                if (name == "$/progress") indicator.text2 = news["message"].asString
                listener(name, news)
            }
            while (true) {
                if (isCancelled || indicator.isCanceled) answer.cancel(false)
                try {
                    return answer.get(20, TimeUnit.MILLISECONDS)
                } catch (failure: ExecutionException) {
                    throw failure.cause ?: failure
                } catch (_: TimeoutException) {
                    continue
                }
            }
        }

        internal fun run(indicator: ProgressIndicator, title: String, work: Job.() -> Unit) {
            this.indicator = indicator
            try {
                work()
            } catch (_: CancellationException) {
                indicator.cancel()
            } catch (failure: IOException) {
                if (!isCancelled) project.warn("$title failed", failure.message.orEmpty())
            } finally {
                running -= this
            }
        }
    }

    companion object {
        /** The check has moved between versions. An IDE with neither trusts nothing. */
        private val TRUST_CHECKS = listOf(
            "com.intellij.ide.trustedProjects.TrustedProjects" to "isProjectTrusted",
            "com.intellij.ide.impl.TrustedProjects" to "isTrusted",
        )

        private fun isTrusted(project: Project) = TRUST_CHECKS.firstNotNullOfOrNull { (owner, name) ->
            runCatching { Class.forName(owner).getMethod(name, Project::class.java).invoke(null, project) }.getOrNull()
        } == true

        fun of(project: Project): Runner = project.getService(Runner::class.java)
    }
}
