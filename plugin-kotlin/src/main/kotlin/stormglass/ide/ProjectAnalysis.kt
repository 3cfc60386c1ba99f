package stormglass.ide

import com.intellij.codeInsight.daemon.DaemonCodeAnalyzer
import com.intellij.ide.util.PsiNavigationSupport
import com.intellij.openapi.Disposable
import com.intellij.openapi.fileEditor.FileEditorManager
import com.intellij.openapi.project.Project
import com.intellij.openapi.util.Disposer
import com.intellij.openapi.vfs.VirtualFile
import com.intellij.psi.PsiManager
import stormglass.core.Finding
import stormglass.core.Kernel
import stormglass.core.Place
import stormglass.core.Problem
import stormglass.core.Session
import stormglass.core.Source
import stormglass.ui.Overview
import stormglass.ui.fileName
import java.util.Collections
import java.util.WeakHashMap
import java.util.concurrent.CancellationException
import java.util.concurrent.ConcurrentHashMap
import java.util.concurrent.CopyOnWriteArraySet
import java.util.concurrent.ExecutionException
import java.util.concurrent.Future
import javax.swing.SwingUtilities

/** The findings in one file, and by path the versions of the files that they and their fixes are located in. */
data class Checked(val findings: List<Finding>, val sources: Map<String, Source>)

/** Answers the inspections, and after each pause in typing brings the open editors and the tool window up to date. */
class ProjectAnalysis(private val project: Project, parent: Disposable) {
    private val session = Session(onSetAside = ::tellSetAside)
    private val afterPause = Debouncer("Stormglass results", parent, PAUSE_MS, ::catchUp)
    private val watchers = CopyOnWriteArraySet<(Overview) -> Unit>()

    /** What each editor was last given, by path and rule. */
    private val shown = ConcurrentHashMap<String, MutableMap<String, List<Finding>>>()

    /** The troubles that the user has heard of, so that typing on in a bad file does not bring a balloon each time. */
    private val told = ConcurrentHashMap.newKeySet<String>()

    private val deadlines = Collections.synchronizedMap(WeakHashMap<Future<*>, Long>())
    private val files = ProjectFiles(project, session, parent, afterPause::soon)

    init {
        Disposer.register(parent) { session.close() }
    }

    /** One rule's findings in a file with this text, after both passes. */
    fun inspectFully(file: VirtualFile, text: CharSequence, rule: String): Checked? = retryingWhenOvertaken {
        files.firstScan.awaitCancellably()
        files.latestScan.awaitCancellably()
        val revision = revisionWith(file, text) ?: return null
        val findings = answer(revision.findings(file.path)).orEmpty() + answer(revision.hazards(file.path)).orEmpty()
        Checked(findings.filter { it.rule == rule }, revision.sources)
    }

    /** Those of them that can be had without holding up the IDE's own inspections. The rest restart the editor. */
    fun inspectPromptly(file: VirtualFile, text: CharSequence, rule: String): Checked? {
        var isComplete = false
        val checked = retryingWhenOvertaken {
            val revision = if (isPrompt(files.firstScan)) revisionWith(file, text) else null
            revision?.takeIf { isPrompt(it.findings(file.path)) }?.let {
                isComplete = it.knownHazards(file.path) != null
                Checked(known(it, file).filter { finding -> finding.rule == rule }, it.sources)
            }
        }
        shown.getOrPut(file.path) { ConcurrentHashMap() }[rule] = checked?.findings.orEmpty()
        if (!isComplete) afterPause.soon()
        return checked
    }

    /** Calls [watcher] on the UI thread with each new state of the whole project. None is computed for no watcher. */
    fun watch(watcher: (Overview) -> Unit) {
        watchers += watcher
        afterPause.soon()
    }

    fun unwatch(watcher: (Overview) -> Unit) {
        watchers -= watcher
    }

    /** The kernels that a file declares, by the offsets of their names. */
    fun kernelsIn(file: VirtualFile): Map<Int, Kernel> = retryingWhenOvertaken {
        files.firstScan.awaitCancellably()
        val revision = session.revision()
        val source = revision.sources[file.path] ?: return emptyMap()
        answer(revision.kernels()).orEmpty().filter { it.path == file.path }.associateBy(source::startOf)
    }

    fun fileAt(path: String): VirtualFile? = files[path]?.takeIf { it.isValid }

    fun navigate(place: Place) {
        val file = fileAt(place.path) ?: return
        val offset = session.revision().sources[place.path]?.startOf(place) ?: 0
        PsiNavigationSupport.getInstance().createNavigatable(project, file, offset).navigate(true)
    }

    private fun revisionWith(file: VirtualFile, text: CharSequence): Session.Revision? {
        if (files[file.path] != file) return null
        session.put(file.path, text)
        return session.revision().takeIf { file.path in it.sources }
    }

    private fun known(revision: Session.Revision, file: VirtualFile) =
        answer(revision.findings(file.path)).orEmpty() + revision.knownHazards(file.path).orEmpty()

    /** Waits a while. Every rule's inspection waits for the same answer, so they share one deadline. */
    private fun isPrompt(future: Future<*>) =
        future.awaitUntil(deadlines.computeIfAbsent(future) { System.nanoTime() + PATIENCE_NS })

    private inline fun <T> retryingWhenOvertaken(action: () -> T): T {
        while (true) {
            try {
                return action()
            } catch (cancelled: CancellationException) {
                // The IDE's own cancellation is a subclass. The plain kind means that another file changed meanwhile.
                if (cancelled.javaClass != CancellationException::class.java || project.isDisposed) throw cancelled
            }
        }
    }

    private fun catchUp() {
        files.firstScan.get()
        val revision = session.revision()
        val inEditors = FileEditorManager.getInstance(project).openFiles
        val open = inEditors.filter { it.path in revision.sources }
        shown.keys.retainAll(inEditors.mapTo(HashSet()) { it.path })
        for (file in open) restartIfStale(file, revision)
        for (file in open) {
            answer(revision.hazards(file.path))
            restartIfStale(file, revision)
        }
        if (watchers.isNotEmpty()) publish(revision)
    }

    private fun restartIfStale(file: VirtualFile, revision: Session.Revision) {
        val given = shown[file.path] ?: return
        val findings = known(revision, file)
        if (given.all { (rule, old) -> old == findings.filter { it.rule == rule } }) return
        shown -= file.path
        reading {
            val psi = if (file.isValid && !project.isDisposed) PsiManager.getInstance(project).findFile(file) else null
            psi?.let(DaemonCodeAnalyzer.getInstance(project)::restart)
        }
    }

    private fun publish(revision: Session.Revision) {
        val overview = try {
            val report = revision.report().get()
            val faulty = revision.sources.values.filter { it.fault != null }
            val setAside = faulty.map { Problem(it.path, setAsideText(it)) }
            val off = report.findings.mapTo(HashSet()) { it.rule }.filterNot { isRuleOn(project, it) }
            Overview.Ready(report.copy(problems = setAside + report.problems), off.toSet())
        } catch (failure: ExecutionException) {
            Overview.Failed(reasonFor(failure))
        }
        SwingUtilities.invokeLater { if (session.revision() === revision) watchers.forEach { it(overview) } }
    }

    /** The answer, or null after telling the user why there is none. */
    private fun <T> answer(future: Future<T>): T? = try {
        future.awaitCancellably().also { told -= NO_ANSWER }
    } catch (failure: ExecutionException) {
        if (told.add(NO_ANSWER)) project.warn("Stormglass cannot check this project", reasonFor(failure))
        null
    }

    private fun tellSetAside(source: Source) {
        LOG.warn("${source.path}: ${source.fault}")
        if (!told.add(source.path)) return
        project.warn("Stormglass is not checking a file", "${fileName(source.path)}: ${setAsideText(source)}")
    }

    private fun setAsideText(source: Source) =
        "set aside until it changes, since the analysis failed on it: ${source.fault}"

    private fun reasonFor(failure: ExecutionException) = failure.cause?.message ?: failure.toString()

    private companion object {
        const val PAUSE_MS = 300L
        const val PATIENCE_NS = 1_500_000_000L

        /** In [told], where every other entry is a path. */
        const val NO_ANSWER = ""
    }
}
