package stormglass.ide

import com.intellij.codeInsight.daemon.DaemonCodeAnalyzer
import com.intellij.ide.util.PsiNavigationSupport
import com.intellij.notification.Notification
import com.intellij.notification.NotificationType
import com.intellij.openapi.Disposable
import com.intellij.openapi.fileEditor.FileEditorManager
import com.intellij.openapi.project.Project
import com.intellij.openapi.util.Disposer
import com.intellij.openapi.vfs.VirtualFile
import com.intellij.psi.PsiManager
import stormglass.core.Finding
import stormglass.core.Place
import stormglass.core.Problem
import stormglass.core.Session
import stormglass.core.Source
import stormglass.ui.Overview
import stormglass.ui.fileName
import stormglass.ui.html
import java.util.concurrent.CancellationException
import java.util.concurrent.ConcurrentHashMap
import java.util.concurrent.CopyOnWriteArraySet
import java.util.concurrent.ExecutionException
import java.util.concurrent.Future
import javax.swing.SwingUtilities

/** Answers the inspections, and after each pause in typing brings the open editors and the tool window up to date. */
class ProjectAnalysis(private val project: Project, parent: Disposable) {
    private val session = Session(onSetAside = ::tellSetAside)
    private val afterPause = Debouncer("Stormglass results", parent, PAUSE_MS, ::catchUp)
    private val watchers = CopyOnWriteArraySet<(Overview) -> Unit>()

    /** What each editor was last given, by path and rule. */
    private val shown = ConcurrentHashMap<String, MutableMap<String, List<Finding>>>()

    /** The troubles that the user has heard of, so that typing on in a bad file does not bring a balloon each time. */
    private val told = ConcurrentHashMap.newKeySet<String>()

    private val files = ProjectFiles(project, session, parent, afterPause::soon)

    init {
        Disposer.register(parent) { session.close() }
    }

    /**
     * One rule's findings in a file with this text, and the version that they are located in.
     *
     * An editor gets the hazards only if they are already known; otherwise it is restarted when they are.
     */
    fun inspect(file: VirtualFile, text: CharSequence, rule: String, inEditor: Boolean): Pair<Source, List<Finding>>? {
        val found = findings(file, text, inEditor)?.let { (source, all) -> source to all.filter { it.rule == rule } }
        if (inEditor) shown.getOrPut(file.path) { ConcurrentHashMap() }[rule] = found?.second.orEmpty()
        return found
    }

    /** Calls [watcher] on the UI thread with each new state of the whole project. None is computed for no watcher. */
    fun watch(watcher: (Overview) -> Unit) {
        watchers += watcher
        afterPause.soon()
    }

    fun unwatch(watcher: (Overview) -> Unit) {
        watchers -= watcher
    }

    fun navigate(place: Place) {
        val file = files[place.path]?.takeIf { it.isValid } ?: return
        val offset = session.revision().sources[place.path]?.startOf(place) ?: 0
        PsiNavigationSupport.getInstance().createNavigatable(project, file, offset).navigate(true)
    }

    private fun findings(file: VirtualFile, text: CharSequence, inEditor: Boolean): Pair<Source, List<Finding>>? {
        val path = file.path
        while (true) {
            try {
                files.firstScan.awaitCancellably()
                if (!inEditor) files.latestScan.awaitCancellably()
                if (files[path] != file) return null
                session.put(path, text)
                val revision = session.revision()
                val source = revision.sources[path] ?: return null
                val fast = answer(revision.findings(path)).orEmpty()
                val hazards = if (inEditor) revision.knownHazards(path) else answer(revision.hazards(path)).orEmpty()
                if (hazards == null) afterPause.soon()
                return source to fast + hazards.orEmpty()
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
        val findings = answer(revision.findings(file.path)).orEmpty() + revision.knownHazards(file.path).orEmpty()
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
            val setAside = revision.sources.values.filter {
                it.fault != null
            }.map { Problem(it.path, setAsideText(it)) }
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
        if (told.add(NO_ANSWER)) tell("Stormglass cannot check this project", reasonFor(failure))
        null
    }

    private fun tellSetAside(source: Source) {
        LOG.warn("${source.path}: ${source.fault}")
        if (told.add(
                source.path,
            )
        ) {
            tell("Stormglass is not checking a file", "${fileName(source.path)}: ${setAsideText(source)}")
        }
    }

    private fun setAsideText(source: Source) =
        "set aside until it changes, since the analysis failed on it: ${source.fault}"

    private fun reasonFor(failure: ExecutionException) = failure.cause?.message ?: failure.toString()

    private fun tell(title: String, text: String) =
        Notification("Stormglass", title, html(text), NotificationType.WARNING).notify(project)

    private companion object {
        const val PAUSE_MS = 300L
        const val NO_ANSWER = ""
    }
}
