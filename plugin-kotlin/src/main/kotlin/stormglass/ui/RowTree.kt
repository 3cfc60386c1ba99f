package stormglass.ui

import stormglass.core.Place
import java.awt.Color
import java.awt.Component
import java.awt.FlowLayout
import java.awt.Graphics
import java.awt.Graphics2D
import java.awt.RenderingHints
import java.awt.event.KeyEvent
import java.awt.event.MouseAdapter
import java.awt.event.MouseEvent
import javax.swing.Icon
import javax.swing.JLabel
import javax.swing.JPanel
import javax.swing.JTree
import javax.swing.KeyStroke
import javax.swing.UIManager
import javax.swing.tree.DefaultMutableTreeNode
import javax.swing.tree.DefaultTreeModel
import javax.swing.tree.TreeCellRenderer
import javax.swing.tree.TreePath
import javax.swing.tree.TreeSelectionModel

/** A tree of [Row]s. A double click or Enter goes to a row's place. */
class RowTree(private val navigate: (Place) -> Unit) : JTree(DefaultMutableTreeNode()) {
    var rows: List<Row> = emptyList()
        private set

    val selected: Row? get() = selectionPath?.let(::rowAt)

    /** The rows at the top that are selected, or under which one is. */
    val selectedTops: List<Row> get() = selectionPaths.orEmpty().mapNotNull { rowOf(it.path[1]) }.distinct()

    init {
        isRootVisible = false
        setShowsRootHandles(true)
        setToggleClickCount(0)
        selectionModel.selectionMode = TreeSelectionModel.SINGLE_TREE_SELECTION
        setCellRenderer(Renderer())
        registerKeyboardAction({ open() }, KeyStroke.getKeyStroke(KeyEvent.VK_ENTER, 0), WHEN_FOCUSED)
        addMouseListener(
            object : MouseAdapter() {
                override fun mouseClicked(event: MouseEvent) {
                    if (event.clickCount == 2) open()
                }
            },
        )
    }

    /** Replaces the rows, and keeps what the user has selected and folded. */
    fun display(rows: List<Row>) {
        if (rows == this.rows) return
        this.rows = rows
        val selection = selectionPath?.let(::keyOf)
        val folded = topPaths().filter { isCollapsed(it) && rowAt(it)!!.children.isNotEmpty() }.map(::keyOf).toSet()
        model = DefaultTreeModel(node(null, rows))
        topPaths().filter { keyOf(it) !in folded }.forEach(::expandPath)
        selectionPath = (0 until rowCount).map(::getPathForRow).firstOrNull { keyOf(it) == selection }
    }

    /** What type-ahead and screen readers are given. */
    override fun convertValueToText(value: Any?, on: Boolean, open: Boolean, leaf: Boolean, row: Int, focus: Boolean) =
        rowOf(value)?.let { "${it.text}, ${it.aside}" }.orEmpty()

    private fun open() {
        selected?.place?.let(navigate)
    }

    private fun node(row: Row?, children: List<Row>): DefaultMutableTreeNode =
        DefaultMutableTreeNode(row).apply { children.forEach { add(node(it, it.children)) } }

    private fun topPaths(): List<TreePath> {
        val root = model.root as DefaultMutableTreeNode
        return root.children().toList().map(TreePath(root)::pathByAddingChild)
    }

    private fun rowAt(path: TreePath) = rowOf(path.lastPathComponent)

    private fun keyOf(path: TreePath) = path.path.map { rowOf(it)?.key }

    private class Renderer : TreeCellRenderer {
        private val text = plainLabel()
        private val aside = plainLabel()
        private val panel = JPanel(FlowLayout(FlowLayout.LEFT, 6, 2)).apply {
            isOpaque = false
            add(text)
            add(aside)
        }

        override fun getTreeCellRendererComponent(
            tree: JTree,
            value: Any?,
            selected: Boolean,
            expanded: Boolean,
            leaf: Boolean,
            index: Int,
            hasFocus: Boolean,
        ): Component {
            val row = rowOf(value) ?: return panel
            val highlight = UIManager.getColor("Tree.selectionForeground").takeIf { selected && hasFocus }
            text.text = row.text
            text.icon = Dot(row.mark)
            text.foreground = highlight ?: tree.foreground
            aside.text = row.aside
            aside.foreground = highlight ?: UIManager.getColor("Label.disabledForeground")
            panel.accessibleContext.accessibleName = "${row.text}, ${row.aside}"
            panel.invalidate()
            return panel
        }
    }

    private class Dot(private val colour: Color) : Icon {
        override fun getIconWidth() = 12

        override fun getIconHeight() = 12

        override fun paintIcon(component: Component, graphics: Graphics, x: Int, y: Int) {
            val copy = graphics.create() as Graphics2D
            copy.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON)
            copy.color = colour
            copy.fillOval(x + 1, y + 1, 10, 10)
            copy.dispose()
        }
    }
}

private fun rowOf(node: Any?) = (node as? DefaultMutableTreeNode)?.userObject as? Row

/** A label that shows text starting with `<html>` as it is. */
fun plainLabel() = JLabel().apply { putClientProperty("html.disable", true) }
