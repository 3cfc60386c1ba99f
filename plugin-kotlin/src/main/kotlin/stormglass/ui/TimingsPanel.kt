package stormglass.ui

import java.awt.BorderLayout
import java.awt.Color
import java.awt.Graphics
import java.util.Locale
import javax.swing.DefaultComboBoxModel
import javax.swing.JButton
import javax.swing.JComboBox
import javax.swing.JComponent
import javax.swing.JPanel
import javax.swing.JScrollPane
import javax.swing.JTable
import javax.swing.SwingConstants
import javax.swing.table.DefaultTableCellRenderer
import javax.swing.table.DefaultTableModel
import javax.swing.table.TableCellRenderer

/** What Benchmark or Tune measured: a table with a bar chart in its last column, and remarks beside it. */
class TimingsPanel(onCancel: () -> Unit) : JPanel(BorderLayout()) {
    private val status = plainLabel()
    private val cancel = JButton("Cancel").apply { addActionListener { onCancel() } }
    private val choice = JComboBox<String>()
    private val model = object : DefaultTableModel(COLUMNS, 0) {
        override fun isCellEditable(row: Int, column: Int) = false
    }
    val table = JTable(model)
    private val remarks = HtmlView {}
    private var groups: List<Timings> = emptyList()

    init {
        choice.addActionListener { displayChoice() }
        val numbers = DefaultTableCellRenderer().apply { horizontalAlignment = SwingConstants.RIGHT }
        for ((index, column) in table.columnModel.columns.toList().withIndex()) {
            column.preferredWidth = WIDTHS[index]
            if (index > 0) column.cellRenderer = if (index == COLUMNS.lastIndex) Bar() else numbers
        }
        add(toolbar(listOf(cancel, choice, status)), BorderLayout.NORTH)
        add(listAndDetails(JScrollPane(table).apply { setColumnHeaderView(table.tableHeader) }, remarks, 0.6))
        announce("Select a kernel in the Kernels tab, and press Benchmark or Tune.", isRunning = false)
        display(emptyList())
    }

    fun announce(message: String, isRunning: Boolean) {
        status.text = message
        cancel.isEnabled = isRunning
    }

    /** Shows the last of the groups, which is the newest. */
    fun display(groups: List<Timings>) {
        this.groups = groups
        choice.model = DefaultComboBoxModel(groups.map { it.title }.toTypedArray())
        choice.selectedIndex = groups.lastIndex
        choice.isVisible = groups.isNotEmpty()
        displayChoice()
    }

    private fun displayChoice() {
        val group = groups.getOrNull(choice.selectedIndex)
        val rows = group?.rows.orEmpty()
        val longest = rows.maxOfOrNull { it.nanos ?: 0 }?.coerceAtLeast(1) ?: 1
        model.rowCount = 0
        for (row in rows) {
            val time = row.nanos?.let(::timeText) ?: "failed"
            val spread = row.timing?.let { "±%.1f%%".format(Locale.ROOT, 100 * it.spread) }
            val length = Length((row.nanos ?: 0).toDouble() / longest, row.isStressed)
            val speedup = row.speedup?.let { digits(it) + "×" }
            model.addRow(arrayOf<Any?>(row.name, time, spread, row.timing?.samples, speedup, length))
        }
        remarks.display(group?.remarks.orEmpty())
    }

    /** A bar's share of the longest. */
    data class Length(val share: Double, val isStressed: Boolean)

    private class Bar :
        JComponent(),
        TableCellRenderer {
        private var length: Length? = null

        override fun getTableCellRendererComponent(
            table: JTable,
            value: Any?,
            isSelected: Boolean,
            hasFocus: Boolean,
            row: Int,
            column: Int,
        ) = apply { length = value as? Length }

        override fun paintComponent(graphics: Graphics) {
            val (share, isStressed) = length?.takeIf { it.share > 0 } ?: return
            graphics.color = if (isStressed) STRESSED else PLAIN
            graphics.fillRect(8, 4, maxOf(1, (share * (width - 16)).toInt()), height - 8)
        }
    }

    private companion object {
        val COLUMNS = arrayOf("", "Median", "Spread", "Samples", "Speed-up", "Time")
        val WIDTHS = listOf(130, 70, 60, 60, 70, 300)

        // Both can be seen on light and on dark themes.
        val STRESSED = Color(0xE07B26)
        val PLAIN = Color(0x4A88E8)
    }
}
