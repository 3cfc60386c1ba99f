package stormglass.ide

import com.intellij.codeInsight.daemon.DaemonCodeAnalyzer
import com.intellij.codeInsight.daemon.HighlightDisplayKey
import com.intellij.codeInspection.InspectionManager
import com.intellij.codeInspection.LocalInspectionTool
import com.intellij.codeInspection.ProblemDescriptor
import com.intellij.codeInspection.ex.InspectionProfileImpl
import com.intellij.core.CoreApplicationEnvironment
import com.intellij.core.JavaCoreApplicationEnvironment
import com.intellij.core.JavaCoreProjectEnvironment
import com.intellij.ide.highlighter.JavaFileType
import com.intellij.ide.util.PropertiesComponent
import com.intellij.lang.java.JavaParserDefinition
import com.intellij.notification.Notification
import com.intellij.notification.Notifications
import com.intellij.openapi.Disposable
import com.intellij.openapi.application.TransactionGuard
import com.intellij.openapi.application.TransactionGuardImpl
import com.intellij.openapi.command.CommandProcessor
import com.intellij.openapi.editor.Document
import com.intellij.openapi.editor.EditorFactory
import com.intellij.openapi.editor.event.DocumentEvent
import com.intellij.openapi.editor.event.DocumentListener
import com.intellij.openapi.editor.event.EditorEventMulticaster
import com.intellij.openapi.fileEditor.FileDocumentManager
import com.intellij.openapi.fileEditor.FileEditorManager
import com.intellij.openapi.progress.EmptyProgressIndicator
import com.intellij.openapi.progress.Task
import com.intellij.openapi.progress.impl.CoreProgressManager
import com.intellij.openapi.roots.ContentIterator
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
import com.intellij.openapi.wm.ToolWindow
import com.intellij.openapi.wm.ToolWindowManager
import com.intellij.profile.codeInspection.InspectionProfileManager
import com.intellij.psi.PsiElement
import com.intellij.psi.PsiFile
import com.intellij.psi.PsiManager
import com.intellij.psi.impl.PsiManagerEx
import com.intellij.psi.search.PsiSearchHelper
import com.intellij.testFramework.LightVirtualFile
import com.intellij.util.PathsList
import org.junit.rules.ExternalResource
import java.io.File
import java.util.concurrent.CopyOnWriteArrayList
import java.util.concurrent.FutureTask
import java.util.concurrent.LinkedBlockingQueue
import java.util.concurrent.TimeUnit
import javax.swing.SwingUtilities

/**
 * A project on a real platform core, with the plugin's extensions loaded from its plugin.xml.
 *
 * PSI, documents, commands, file events and the message bus are JetBrains'. What no core has (the project's roots,
 * the word index, editors, the daemon and the inspection profile) is played by the small objects here.
 */
class HeadlessIde : ExternalResource() {
    private val lifetime = Disposer.newDisposable()
    val project = JavaCoreProjectEnvironment(lifetime, application).project

    /** The names of the files whose highlighting the plugin has restarted. */
    val restarts = LinkedBlockingQueue<String>()
    val notifications = LinkedBlockingQueue<String>()
    val inspectionsOff = HashSet<String>()

    @Volatile
    var scans = 0

    /** No scan of the project gets on while this is locked. */
    val slowDisk = Any()

    private val files = CopyOnWriteArrayList<LightVirtualFile>()
    private val open = CopyOnWriteArrayList<VirtualFile>()

    override fun before() {
        documentListeners.clear()
        for (point in listOf("com.intellij.psi.treeChangePreprocessor", "com.intellij.psi.treeChangeListener")) {
            CoreApplicationEnvironment.registerExtensionPoint(project.extensionArea, point, Any::class.java)
        }
        project.registerService(ProjectFileIndex::class.java, Roots())
        project.registerService(DaemonCodeAnalyzer::class.java, Daemon())
        project.registerService(FileEditorManager::class.java, Editors())
        project.registerService(InspectionProfileManager::class.java, InspectionProfileManager { Profile() })
        project.registerService(OrderEnumerator::class.java, NoLibraries)
        project.registerService(ToolWindowManager::class.java, ToolWindows)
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
    fun createOnDisk(place: File, text: String) = add(
        object : LightVirtualFile(place.name, text.also(place::writeText)) {
            override fun getPath() = place.invariantSeparatorsPath
        },
    )

    private fun add(file: LightVirtualFile): LightVirtualFile {
        files += file
        // A core cannot make the event for a new file, but it can make that for a copy.
        announce(VFileCopyEvent(null, file, LightVirtualFile("parent"), file.name))
        return file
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

    fun document(file: VirtualFile): Document {
        val document = FileDocumentManager.getInstance().getDocument(file)!!
        if (open.addIfAbsent(file)) document.addDocumentListener(Multicaster, lifetime)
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
    fun inspectOnce(file: VirtualFile, inEditor: Boolean): List<ProblemDescriptor> {
        val psi = psi(file)
        return inspections.flatMap { it.checkFile(psi, object : InspectionManager() {}, inEditor).orEmpty().toList() }
    }

    private fun <T : Any> register(type: Class<T>, service: Any) {
        project.registerService(type, type.cast(service))
        Disposer.register(lifetime, service as Disposable)
    }

    private fun announce(event: VFileEvent) = command {
        PsiManager.getInstance(project).dropPsiCaches()
        project.messageBus.syncPublisher(VirtualFileManager.VFS_CHANGES).after(listOf(event))
    }

    private inner class Roots : ProjectFileIndex {
        override fun iterateContent(processor: ContentIterator) = synchronized(slowDisk) {
            scans++
            files.all(processor::processFile)
        }
    }

    private inner class Daemon : DaemonCodeAnalyzer() {
        override fun restart(file: PsiFile) = restarts.put(file.name)
    }

    private inner class Editors : FileEditorManager() {
        override fun getOpenFiles() = open.toTypedArray()
    }

    private inner class Profile : InspectionProfileImpl() {
        override fun isToolEnabled(key: HighlightDisplayKey, element: PsiElement?) = key.toString() !in inspectionsOff
    }

    private inner class Balloons : Notifications {
        override fun notify(notification: Notification) = notifications.put(notification.content)
    }

    /** A core drops background tasks without running them. */
    @Suppress("DEPRECATION")
    class Environment : JavaCoreApplicationEnvironment(Disposer.newDisposable()) {
        override fun createProgressIndicatorProvider() = object : CoreProgressManager() {
            override fun run(task: Task) = Thread { task.run(EmptyProgressIndicator()) }.start()
        }
    }

    private object NoLibraries : OrderEnumerator() {
        override fun withoutSdk() = this

        override fun withoutLibraries() = this

        override fun getPathsList() = PathsList()

        override fun getSourcePathsList() = PathsList()
    }

    private object ToolWindows : ToolWindowManager() {
        override fun getToolWindow(id: String) = ToolWindow { null }
    }

    private object Multicaster : EditorFactory(), DocumentListener {
        override fun getEventMulticaster() = EditorEventMulticaster { listener, _ -> documentListeners += listener }

        override fun documentChanged(event: DocumentEvent) = documentListeners.forEach { it.documentChanged(event) }
    }

    companion object {
        private val documentListeners = CopyOnWriteArrayList<DocumentListener>()

        val application = Environment().apply {
            registerFileType(JavaFileType.INSTANCE, "java")
            // TOML must be text to get a document. XML stays unknown, which shows that such a file is still read.
            registerFileType(JavaFileType.INSTANCE, "toml")
            registerParserDefinition(JavaParserDefinition())
            registerApplicationService(EditorFactory::class.java, Multicaster)
            registerApplicationService(TransactionGuard::class.java, TransactionGuardImpl())
            registerApplicationService(PropertiesComponent::class.java, StoredProperties())
            val area = application.extensionArea
            val points = listOf("com.intellij.documentWriteAccessGuard", "com.intellij.metaLanguage")
            for (point in points.filterNot(area::hasExtensionPoint)) {
                CoreApplicationEnvironment.registerExtensionPoint(area, point, Any::class.java)
            }
        }

        private val inspections = Descriptor.classes("localInspection", "implementationClass")
            .map { it.getConstructor().newInstance() as LocalInspectionTool }
    }
}

fun <T> onUiThread(action: () -> T): T = FutureTask(action).also(SwingUtilities::invokeLater).get()

/** The limit only keeps a broken test from hanging. */
fun <T> LinkedBlockingQueue<T>.next(): T = checkNotNull(poll(2, TimeUnit.MINUTES)) { "nothing arrived" }
