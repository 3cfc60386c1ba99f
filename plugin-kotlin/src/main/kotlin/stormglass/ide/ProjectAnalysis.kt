package stormglass.ide

import com.intellij.codeInspection.InspectionProfile
import com.intellij.ide.PowerSaveMode
import com.intellij.openapi.Disposable
import com.intellij.openapi.application.ApplicationManager
import com.intellij.openapi.fileEditor.FileEditorManager
import com.intellij.openapi.fileEditor.FileEditorManagerEvent
import com.intellij.openapi.fileEditor.FileEditorManagerListener
import com.intellij.openapi.progress.ProgressIndicator
import com.intellij.openapi.progress.Task
import com.intellij.openapi.project.Project
import com.intellij.openapi.util.Disposer
import com.intellij.openapi.vfs.VirtualFile
import com.intellij.profile.ProfileChangeAdapter
import stormglass.core.Finding
import stormglass.core.Problem
import stormglass.core.Session
import stormglass.core.Source
import stormglass.ui.Overview
import java.util.concurrent.CopyOnWriteArraySet
import java.util.concurrent.ExecutionException
import java.util.concurrent.Future
import java.util.concurrent.TimeUnit

/** The findings in one file, and by path the versions of the files that they and their fixes are located in. */
data class Checked(val findings: List<Finding>, val sources: Map<String, Source>)

/** Reads the project, and after each pause in typing brings the editors, the status bar and the window up to date. */
class ProjectAnalysis(private val project: Project, parent: Disposable) {
    private val troubles = Troubles(project)
    private val session = Session(onSetAside = troubles::tellSetAside)
    private val afterPause = Debouncer("Stormglass results", parent, PAUSE_MS, ::catchUp)
    private val watchers = CopyOnWriteArraySet<(Overview) -> Unit>()
    private val files = ProjectFiles(project, session, parent, afterPause::soon)
    val editors = OpenEditors(project, session, files, troubles, afterPause::soon)

    /** The version of each file that the session has now. */
    val sources get() = session.revision().sources

    init {
        Disposer.register(parent) { session.close() }
        val changes = Changes()
        project.messageBus.connect(parent).subscribe(ProfileChangeAdapter.TOPIC, changes)
        project.messageBus.connect(parent).subscribe(FileEditorManagerListener.FILE_EDITOR_MANAGER, changes)
        ApplicationManager.getApplication().messageBus.connect(parent).subscribe(PowerSaveMode.TOPIC, changes)
        Debouncer("Stormglass start", parent, 0, ::load).now()
    }

    /**
     * One rule's findings in a file with this text, however long they take.
     * The UI thread waits for this in "Fix all", so nothing is simulated unless the rule needs it.
     */
    fun inspectFully(file: VirtualFile, text: CharSequence, rule: String, isSimulated: Boolean): Checked? =
        retryingWhenOvertaken(project) {
            files.firstScan.awaitCancellably()
            files.latestScan.awaitCancellably()
            if (!files.update(file, text)) return null
            val revision = session.revision()
            val findings = if (isSimulated) revision.hazards(file.path) else revision.findings(file.path)
            Checked(troubles.answer(findings).orEmpty().filter { it.rule == rule }, revision.sources)
        }

    /** Calls [watcher] on the UI thread with each new state of the whole project. None is computed for no watcher. */
    fun watch(watcher: (Overview) -> Unit) {
        watchers += watcher
        afterPause.soon()
    }

    fun unwatch(watcher: (Overview) -> Unit) {
        watchers -= watcher
    }

    fun fileAt(path: String): VirtualFile? = files[path]?.takeIf { it.isValid }

    /** For background work that may itself have started the analysis, as the first port in a project does. */
    fun awaitFileAt(path: String): VirtualFile? {
        files.firstFiles.awaitCancellably()
        return fileAt(path)
    }

    /** The file that the user is looking at comes first, and has the machine to itself. */
    private fun load() {
        files.firstFiles.get()
        val selected = selectedPath()
        selected?.let(session::preview)?.findings?.awaitUntil(null)
        files.firstScan.get()
        val loading = session.load(selected ?: sources.keys.find { it.endsWith(".java") }.orEmpty())
        loading.whenComplete { _, _ -> afterPause.soon() }
        Progress(loading).queue()
    }

    private fun selectedPath(): String? {
        val selected = FileEditorManager.getInstance(project).selectedFiles.map { it.path }
        return selected.find { it.endsWith(".java") && it in sources }
    }

    private fun catchUp() {
        if (PowerSaveMode.isEnabled()) return project.later { watchers.forEach { it(Overview.Paused) } }
        files.firstFiles.get()
        if (!session.isLoaded) return editors.catchUpWithPreviews()
        val revision = session.revision()
        troubles.forgetIfAnswered {
            val target = selectedPath()?.let { troubles.answer(revision.target(it)) }
            project.later { StormglassService.of(project).targetLabel.display(target) }
            editors.catchUp(revision)
        }
        if (watchers.isNotEmpty()) publish(revision)
    }

    private fun publish(revision: Session.Revision) {
        val overview = try {
            val report = revision.report().get()
            val faulty = revision.sources.values.filter { it.fault != null }
            val setAside = faulty.map { Problem(it.path, Troubles.setAsideText(it)) }
            val off = report.findings.mapTo(HashSet()) { it.rule }.filterNot { isRuleOn(project, it) }
            Overview.Ready(report.copy(problems = setAside + report.problems), off.toSet())
        } catch (failure: ExecutionException) {
            Overview.Failed(Troubles.reasonFor(failure))
        }
        project.later { if (session.revision() === revision) watchers.forEach { it(overview) } }
    }

    /** What changes the results on show without changing a file. */
    private inner class Changes :
        ProfileChangeAdapter,
        FileEditorManagerListener,
        PowerSaveMode.Listener {
        override fun profileChanged(profile: InspectionProfile?) = afterPause.soon()

        override fun profileActivated(oldProfile: InspectionProfile?, profile: InspectionProfile?) = afterPause.soon()

        override fun selectionChanged(event: FileEditorManagerEvent) = afterPause.soon()

        override fun powerSaveStateChanged() = afterPause.soon()
    }

    /** It only watches, because an IDE with no window runs a task on the thread that queues it. */
    private inner class Progress(private val loading: Future<*>) :
        Task.Backgroundable(project, "Stormglass is reading the project", false) {
        override fun run(indicator: ProgressIndicator) {
            while (!loading.awaitUntil(System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(100))) {
                val share = session.shareLoaded
                indicator.isIndeterminate = share >= 1
                if (share < 1) indicator.fraction = share else indicator.text2 = "Finding kernels and task graphs"
            }
        }
    }

    private companion object {
        const val PAUSE_MS = 300L
    }
}
