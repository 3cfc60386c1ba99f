package stormglass.ide

import com.intellij.openapi.Disposable
import com.intellij.openapi.application.ApplicationManager
import com.intellij.openapi.diagnostic.ControlFlowException
import com.intellij.openapi.diagnostic.Logger
import com.intellij.openapi.progress.ProgressManager
import com.intellij.openapi.project.Project
import com.intellij.openapi.util.Computable
import com.intellij.openapi.util.Disposer
import java.util.concurrent.CancellationException
import java.util.concurrent.CompletableFuture
import java.util.concurrent.ExecutionException
import java.util.concurrent.Future
import java.util.concurrent.ScheduledThreadPoolExecutor
import java.util.concurrent.ThreadFactory
import java.util.concurrent.ThreadPoolExecutor
import java.util.concurrent.TimeUnit
import java.util.concurrent.TimeoutException

val LOG = Logger.getInstance("stormglass")

/** Runs a task on a background thread, once for each burst of requests. */
class Debouncer(name: String, parent: Disposable, private val delayMs: Long, private val task: () -> Unit) {
    private val threads = ThreadFactory { Thread(it, name).apply { isDaemon = true } }
    private val executor = ScheduledThreadPoolExecutor(1, threads, ThreadPoolExecutor.DiscardPolicy())

    /** The run that was asked for last. A later request may cancel it and take its place. */
    @Volatile
    var latest: Future<*> = CompletableFuture.completedFuture(null)
        private set

    init {
        Disposer.register(parent) { executor.shutdownNow() }
    }

    /** A run that no later request cancels. */
    fun now(): Future<*> = executor.submit(::run)

    @Synchronized
    fun soon() {
        latest.cancel(false)
        latest = executor.schedule(::run, delayMs, TimeUnit.MILLISECONDS)
    }

    private fun run() {
        try {
            task()
        } catch (error: Throwable) {
            val overtaken = error is CancellationException || error is ControlFlowException || executor.isShutdown
            if (!overtaken) LOG.error(error)
        }
    }
}

fun <T> reading(action: () -> T): T = ApplicationManager.getApplication().runReadAction(Computable(action))

/**
 * Runs [action] on the UI thread, with the lock that the IDE's documents and editors need.
 * From 2026.1 a Swing listener does not hold that lock, and nor does what `SwingUtilities` runs.
 */
fun Project.later(action: () -> Unit) = ApplicationManager.getApplication().invokeLater { if (!isDisposed) action() }

/** Tries again when an edit of another file cancels the answer. */
inline fun <T> retryingWhenOvertaken(project: Project, action: () -> T): T {
    while (true) {
        try {
            return action()
        } catch (cancelled: CancellationException) {
            // The IDE's own cancellation is a subclass.
            if (cancelled.javaClass != CancellationException::class.java || project.isDisposed) throw cancelled
        }
    }
}

/** Waits, but gives way as soon as the IDE cancels the caller, as it does to let the user type. */
fun <T> Future<T>.awaitCancellably(): T {
    awaitUntil(null)
    return get()
}

/** Waits likewise, up to a value of [System.nanoTime], and says whether the future has ended in any way. */
fun Future<*>.awaitUntil(deadline: Long?): Boolean {
    while (!isDone && (deadline == null || System.nanoTime() - deadline < 0)) {
        ProgressManager.checkCanceled()
        try {
            get(5, TimeUnit.MILLISECONDS)
        } catch (_: TimeoutException) {
            continue
        } catch (_: ExecutionException) {
            break
        } catch (_: CancellationException) {
            break
        }
    }
    return isDone
}
