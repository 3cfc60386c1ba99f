package stormglass.ide

import com.intellij.openapi.wm.ToolWindow
import com.intellij.openapi.wm.ToolWindowManager
import com.intellij.ui.content.Content
import com.intellij.ui.content.ContentFactory
import com.intellij.ui.content.ContentManager
import java.util.concurrent.CompletableFuture
import javax.swing.JTabbedPane
import javax.swing.SwingUtilities

/** The plugin's tool window, as Swing tabs. */
class StandInWindow :
    ToolWindowManager(),
    ToolWindow,
    ContentManager {
    val tabs by lazy { JTabbedPane() }

    @Volatile
    var hasButton = false

    /** The title of the tab that the plugin last brought forward. */
    @Volatile
    var shownTab: String? = null

    /** Done once the IDE has made the project's windows, as it has unless a test says otherwise. */
    @Volatile
    var registered: CompletableFuture<Unit> = CompletableFuture.completedFuture(Unit)

    override fun getToolWindow(id: String) = takeIf { id == "Stormglass" && registered.isDone }

    override fun invokeLater(runnable: Runnable) {
        registered.thenRun { SwingUtilities.invokeLater(runnable) }
    }

    override fun setAvailable(value: Boolean) {
        hasButton = value
    }

    override fun activate(runnable: Runnable) {
        WriteIntent.require()
        check(hasButton) { "a window that is not available cannot be shown" }
        runnable.run()
    }

    override fun getContentManager() = this

    override fun getFactory() = ContentFactory { panel, title, _ -> Titled(title).also { tabs.add(title, panel) } }

    override fun addContent(content: Content) = Unit

    override fun findContent(displayName: String): Content = Titled(displayName)

    override fun setSelectedContent(content: Content) {
        shownTab = (content as Titled).title
    }

    private class Titled(val title: String) : Content
}
