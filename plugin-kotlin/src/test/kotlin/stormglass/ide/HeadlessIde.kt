package stormglass.ide

import com.intellij.codeInsight.daemon.DaemonCodeAnalyzer
import com.intellij.codeInsight.daemon.HighlightDisplayKey
import com.intellij.codeInsight.daemon.LineMarkerInfo
import com.intellij.codeInsight.daemon.LineMarkerProvider
import com.intellij.codeInspection.InspectionManager
import com.intellij.codeInspection.LocalInspectionTool
import com.intellij.codeInspection.LocalQuickFix
import com.intellij.codeInspection.ProblemDescriptor
import com.intellij.codeInspection.ex.InspectionProfileImpl
import com.intellij.core.CoreApplicationEnvironment
import com.intellij.core.JavaCoreProjectEnvironment
import com.intellij.diagnostic.LoadingState
import com.intellij.ide.PowerSaveMode
import com.intellij.ide.util.PropertiesComponent
import com.intellij.notification.Notification
import com.intellij.notification.Notifications
import com.intellij.openapi.Disposable
import com.intellij.openapi.actionSystem.AnActionEvent
import com.intellij.openapi.actionSystem.CommonDataKeys
import com.intellij.openapi.command.CommandProcessor
import com.intellij.openapi.editor.CaretModel
import com.intellij.openapi.editor.Document
import com.intellij.openapi.editor.Editor
import com.intellij.openapi.fileEditor.FileDocumentManager
import com.intellij.openapi.fileEditor.FileEditorManager
import com.intellij.openapi.fileEditor.FileEditorManagerEvent
import com.intellij.openapi.fileEditor.FileEditorManagerListener
import com.intellij.openapi.roots.ContentIterator
import com.intellij.openapi.roots.ModuleRootEvent
import com.intellij.openapi.roots.ModuleRootListener
import com.intellij.openapi.roots.OrderEnumerator
import com.intellij.openapi.roots.ProjectFileIndex
import com.intellij.openapi.util.Disposer
import com.intellij.openapi.vfs.VirtualFile
import com.intellij.openapi.vfs.VirtualFileManager
import com.intellij.openapi.vfs.newvfs.events.VFileContentChangeEvent
import com.intellij.openapi.vfs.newvfs.events.VFileCopyEvent
import com.intellij.openapi.vfs.newvfs.events.VFileDeleteEvent
import com.intellij.openapi.vfs.newvfs.events.VFileEvent
import com.intellij.openapi.vfs.newvfs.events.VFilePropertyChangeEvent
import com.intellij.openapi.wm.ToolWindowManager
import com.intellij.profile.ProfileChangeAdapter
import com.intellij.profile.codeInspection.InspectionProfileManager
import com.intellij.psi.PsiElement
import com.intellij.psi.PsiFile
import com.intellij.psi.PsiManager
import com.intellij.psi.SyntaxTraverser
import com.intellij.psi.impl.PsiManagerEx
import com.intellij.psi.search.PsiSearchHelper
import com.intellij.testFramework.LightVirtualFile
import org.junit.rules.ExternalResource
import java.io.File
import java.io.InputStream
import java.util.concurrent.CopyOnWriteArrayList
import java.util.concurrent.CopyOnWriteArraySet
import java.util.concurrent.CountDownLatch
import java.util.concurrent.FutureTask
import java.util.concurrent.LinkedBlockingQueue
import java.util.concurrent.TimeUnit

/**
 * A project on a real platform core, with the plugin's extensions loaded from its plugin.xml.
 *
 * PSI, documents, commands, file events and the message bus are JetBrains'. What no core has (the project's roots,
 * the word index, editors, the daemon and the inspection profile) is played by the small objects here and
 * in the `StandIn` files.
 */
class HeadlessIde : ExternalResource() {
    private val lifetime = Disposer.newDisposable()
    val project = JavaCoreProjectEnvironment(lifetime, StandInApplication.environment).project

    /** The names of the files whose highlighting the plugin has restarted. */
    val restarts = LinkedBlockingQueue<String>()
    val notifications = LinkedBlockingQueue<String>()
    val window = StandInWindow()
    private val inspectionsOff = CopyOnWriteArrayList<HighlightDisplayKey>()

    /** The module of each file that has one. */
    val modules = HashMap<VirtualFile, ModuleSetup>()

    @Volatile
    var scans = 0

    /** No scan of the project gets on while this is locked. */
    val slowDisk = Any()

    private val folders = CopyOnWriteArraySet<String>()
    private val files = CopyOnWriteArrayList<LightVirtualFile>()
    private val open = CopyOnWriteArrayList<VirtualFile>()

    @Volatile
    private var selected: VirtualFile? = null

    override fun before() {
        listOf(Multicaster.listeners, StandInApplication.tasks, Navigation.opened).forEach { it.clear() }
        listOf(Documents.onDisk, LateDisk.pending, HighlightDisplayKey.KEYS).forEach { it.clear() }
        for (point in listOf("com.intellij.psi.treeChangePreprocessor", "com.intellij.psi.treeChangeListener")) {
            CoreApplicationEnvironment.registerExtensionPoint(project.extensionArea, point, Any::class.java)
        }
        project.registerService(ProjectFileIndex::class.java, Roots())
        project.registerService(DaemonCodeAnalyzer::class.java, Daemon())
        project.registerService(FileEditorManager::class.java, Editors())
        project.registerService(InspectionProfileManager::class.java, InspectionProfileManager { Profile() })
        project.registerService(OrderEnumerator::class.java, Entries(ModuleSetup(emptyList(), emptyList(), null)))
        project.registerService(ToolWindowManager::class.java, window)
        val index = PsiSearchHelper { _, _, _, text, found -> files.filter { text in it.content }.all(found::process) }
        project.registerService(PsiSearchHelper::class.java, index)
        project.messageBus.connect(lifetime).subscribe(Notifications.TOPIC, Balloons())
        for (service in Descriptor.classes("projectService", "serviceImplementation")) {
            register(service, service.constructors.single().newInstance(project))
        }
    }

    override fun after() = onUiThread { Disposer.dispose(lifetime) }

    fun create(name: String, text: String) = add(LightVirtualFile(name, text))

    /** A file that the sidecar can read too. */
    fun createOnDisk(place: File, text: String): LightVirtualFile {
        val file = at(place.invariantSeparatorsPath, text.also(place::writeText))
        FileDocumentManager.getInstance().getDocument(file)?.let { Documents.onDisk[it] = place }
        return add(file)
    }

    /** A file that cannot be read until the gate opens. */
    fun createSlowly(name: String, gate: CountDownLatch) = add(
        object : LightVirtualFile(name, "") {
            override fun getInputStream(): InputStream = gate.await().let { super.getInputStream() }
        },
    )

    /** A file that is in no content root, such as a class that the build has written. */
    fun createOutside(path: String) = announceNew(at(path))

    private fun add(file: LightVirtualFile): LightVirtualFile {
        files += file
        if (folders.add(file.path.substringBeforeLast('/'))) {
            val listeners = project.messageBus.syncPublisher(ModuleRootListener.TOPIC)
            command { listeners.rootsChanged(object : ModuleRootEvent() {}) }
        }
        announceNew(file)
        return file
    }

    /** A core cannot make the event for a new file, but it can make that for a copy. */
    private fun announceNew(file: VirtualFile) =
        announce(VFileCopyEvent(null, file, at(file.path.substringBeforeLast('/')), file.name))

    private fun at(fullPath: String, text: String? = null): LightVirtualFile =
        object : LightVirtualFile(fullPath.substringAfterLast('/'), text.orEmpty()) {
            override fun getPath() = fullPath

            override fun isDirectory() = text == null
        }

    /** Only this gives an inspection its key, as if the IDE had not loaded a profile before. */
    fun switchOff(rule: String) = command {
        inspectionsOff += inspectionName(rule).let { HighlightDisplayKey(it, it) }
        project.messageBus.syncPublisher(ProfileChangeAdapter.TOPIC).profileChanged(Profile())
    }

    /** A core reads the setting only once it believes that the IDE has started. */
    fun inPowerSaveMode(action: () -> Unit) {
        val state = LoadingState.entries.last { it.isOccurred }
        val switch = { isOn: Boolean ->
            PropertiesComponent.getInstance().setValue("power.save.mode", isOn.toString())
            val bus = StandInApplication.environment.application.messageBus
            bus.syncPublisher(PowerSaveMode.TOPIC).powerSaveStateChanged()
        }
        LoadingState.setCurrentState(maxOf(state, LoadingState.COMPONENTS_REGISTERED))
        try {
            switch(true)
            action()
        } finally {
            switch(false)
            LoadingState.setCurrentState(state)
        }
    }

    fun changeOnDisk(file: LightVirtualFile, text: String) {
        file.setContent(null, text, true)
        announce(VFileContentChangeEvent(null, file, 0, file.modificationStamp))
    }

    fun rename(file: LightVirtualFile, name: String) {
        val event = VFilePropertyChangeEvent(null, file, VirtualFile.PROP_NAME, file.name, name)
        file.rename(null, name)
        announce(event)
    }

    fun delete(file: LightVirtualFile) {
        files -= file
        announce(VFileDeleteEvent(null, file))
    }

    /** This opens the file in an editor, and selects it. */
    fun document(file: VirtualFile): Document {
        val document = FileDocumentManager.getInstance().getDocument(file)!!
        if (open.addIfAbsent(file)) document.addDocumentListener(Multicaster, lifetime)
        if (selected != file) {
            selected = file
            val listeners = project.messageBus.syncPublisher(FileEditorManagerListener.FILE_EDITOR_MANAGER)
            listeners.selectionChanged(FileEditorManagerEvent())
        }
        return document
    }

    /** An unsaved edit. */
    fun type(file: VirtualFile, old: String, new: String) = command {
        val at = document(file).text.indexOf(old).also { check(it >= 0) { "no `$old` in ${file.name}" } }
        document(file).replaceString(at, at + old.length, new)
    }

    fun command(action: () -> Unit) = onUiThread {
        // A core's command processor would swallow the action's exceptions.
        val task = FutureTask(action)
        CommandProcessor.getInstance().executeCommand(project, task, "", null)
        task.get()
    }

    /** A core never commits documents, so whenever the PSI has fallen behind, the file is saved and parsed again. */
    fun psi(file: VirtualFile): PsiFile {
        val text = document(file).text
        val manager = PsiManager.getInstance(project)
        if (manager.findFile(file)!!.node.text != text) {
            (file as LightVirtualFile).setContent(null, text, true)
            command { (manager as PsiManagerEx).fileManager.setViewProvider(file, null) }
        }
        return manager.findFile(file)!!.also { check(it.node.text == text) }
    }

    /** Runs every inspection as the editor does, once the answer is ready, so that a slow machine changes nothing. */
    fun inspect(file: VirtualFile) = inspectOnce(file, inEditor = false).let { inspectOnce(file, inEditor = true) }

    /** Runs every inspection, as the editor or as Inspect Code does. */
    fun inspectOnce(file: VirtualFile, inEditor: Boolean) = run(inspections.values, psi(file), inEditor)

    /** Runs every inspection as the check before a commit does: on the fly, though no editor has the file. */
    fun inspectForCommit(file: VirtualFile) =
        run(inspections.values, PsiManager.getInstance(project).findFile(file)!!, true)

    /**
     * "Fix all", as `CleanupInspectionIntention` and `AbstractPerformFixesTask` do it: one rule is checked again, and
     * from the last problem to the first, each gets its first fix of the chosen one's class or a superclass.
     */
    fun fixAll(file: VirtualFile, rule: String, chosen: LocalQuickFix) {
        check(chosen.availableInBatchMode()) { "the IDE does not offer \"Fix all\" for this fix" }
        val problems = run(listOf(inspections.getValue(inspectionName(rule))), psi(file), false)
        command {
            for (problem in problems.sortedByDescending { it.psiElement.textRange.startOffset }) {
                val fix = problem.fixes.find { it.javaClass.isAssignableFrom(chosen.javaClass) } as LocalQuickFix?
                fix?.applyFix(project, problem)
            }
        }
    }

    /** The gutter's icons at this moment. */
    fun markers(file: VirtualFile): List<LineMarkerInfo<*>> {
        val provider = Descriptor.instance<LineMarkerProvider>("codeInsight.lineMarkerProvider", "implementationClass")
        val elements = SyntaxTraverser.psiTraverser(psi(file)).toList()
        return ArrayList<LineMarkerInfo<*>>().also { reading { provider.collectSlowLineMarkers(elements, it) } }
    }

    /** The icon whose tooltip starts so, once there is one. */
    fun marker(file: VirtualFile, tooltip: String): LineMarkerInfo<*> {
        await { markers(file).any { it.tooltip.startsWith(tooltip) } }
        return markers(file).first { it.tooltip.startsWith(tooltip) }
    }

    /** An editor whose caret is at the start of some text. */
    fun editor(file: VirtualFile, caretAt: String) = Editor { CaretModel { document(file).text.indexOf(caretAt) } }

    /** Performs an action of plugin.xml with the caret at some text, and says whether it was offered there. */
    fun perform(id: String, file: VirtualFile? = null, caretAt: String = ""): Boolean {
        val psi = file?.let(::psi)
        val editor = file?.let { editor(it, caretAt) }
        val event = AnActionEvent(project, mapOf(CommonDataKeys.PSI_FILE to psi, CommonDataKeys.EDITOR to editor))
        val action = Descriptor.action(id).apply { update(event) }
        if (event.presentation.isEnabled) onUiThread { WriteIntent.holding { action.actionPerformed(event) } }
        return event.presentation.isEnabled
    }

    private fun run(tools: Collection<LocalInspectionTool>, psi: PsiFile, isOnTheFly: Boolean) =
        tools.flatMap { it.checkFile(psi, object : InspectionManager() {}, isOnTheFly).orEmpty().toList() }

    private fun <T : Any> register(type: Class<T>, service: Any) {
        project.registerService(type, type.cast(service))
        if (service is Disposable) Disposer.register(lifetime, service)
    }

    private fun announce(event: VFileEvent) = command {
        PsiManager.getInstance(project).dropPsiCaches()
        project.messageBus.syncPublisher(VirtualFileManager.VFS_CHANGES).after(listOf(event))
    }

    private inner class Roots : ProjectFileIndex {
        override fun iterateContent(processor: ContentIterator) = synchronized(slowDisk) {
            scans++
            (folders.map { at(it) } + files).all(processor::processFile)
        }

        override fun getModuleForFile(file: VirtualFile) = modules[file]?.let(::moduleWith)
    }

    private inner class Daemon : DaemonCodeAnalyzer() {
        override fun restart(file: PsiFile) = restarts.put(file.name)
    }

    private inner class Editors : FileEditorManager() {
        override fun getOpenFiles() = open.toTypedArray()

        override fun getSelectedFiles() = listOfNotNull(selected).toTypedArray()
    }

    private inner class Profile : InspectionProfileImpl() {
        override fun isToolEnabled(key: HighlightDisplayKey?, element: PsiElement?) =
            key != null && key !in inspectionsOff
    }

    private inner class Balloons : Notifications {
        override fun notify(notification: Notification) = notifications.put(notification.content)
    }

    private companion object {
        val inspections by lazy {
            Descriptor.classes("localInspection", "implementationClass")
                .associate { it.simpleName to it.getConstructor().newInstance() as LocalInspectionTool }
        }
    }
}

/** The limit only keeps a broken test from hanging. */
fun <T> LinkedBlockingQueue<T>.next(): T = checkNotNull(poll(2, TimeUnit.MINUTES)) { "nothing arrived" }

/** Likewise. */
fun await(describe: () -> String = { "" }, condition: () -> Boolean) {
    repeat(15_000) { if (condition()) return else Thread.sleep(20) }
    error("it never happened. ${describe()}")
}
