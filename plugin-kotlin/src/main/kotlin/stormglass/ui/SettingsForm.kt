package stormglass.ui

import stormglass.run.Diagnosis
import stormglass.run.Setting
import stormglass.run.Settings
import java.awt.Dimension
import java.awt.GridBagConstraints
import java.awt.GridBagLayout
import java.awt.Insets
import javax.swing.JButton
import javax.swing.JComponent
import javax.swing.JFileChooser
import javax.swing.JLabel
import javax.swing.JPanel
import javax.swing.JTextField
import javax.swing.SwingUtilities
import javax.swing.UIManager
import kotlin.concurrent.thread

/** The fields of the settings page. Check calls [diagnose] on another thread. */
class SettingsForm(private val diagnose: (Settings) -> List<Diagnosis>) : JPanel(GridBagLayout()) {
    private val fields = Setting.entries.associateWith { JTextField(30) }
    private val report = HtmlView {}
    private val check = JButton("Check").apply { addActionListener { check() } }

    var settings: Settings
        get() = Settings.of { fields.getValue(it).text }
        set(value) = fields.forEach { (setting, field) -> field.text = value.values[setting].orEmpty() }

    init {
        for ((setting, field) in fields) {
            val row = 2 * setting.ordinal
            val hint = JLabel("If blank: ${setting.whenBlank}")
            place(JLabel("${setting.label}:").apply { labelFor = field }, 0, row)
            place(field, 1, row) { weightx = 1.0 }
            if (setting != Setting.DEVICE && setting != Setting.SIZE) place(browser(setting, field), 2, row)
            place(hint.apply { foreground = UIManager.getColor("Label.disabledForeground") }, 1, row + 1)
        }
        place(check, 0, 2 * fields.size)
        place(report.apply { preferredSize = Dimension(0, 120) }, 0, 2 * fields.size + 1) {
            gridwidth = 3
            weighty = 1.0
            fill = GridBagConstraints.BOTH
        }
    }

    private fun place(component: JComponent, x: Int, y: Int, adjust: GridBagConstraints.() -> Unit = {}) {
        val constraints = GridBagConstraints().apply {
            gridx = x
            gridy = y
            fill = GridBagConstraints.HORIZONTAL
            insets = Insets(if (y % 2 == 0) 8 else 2, 4, 0, 4)
        }
        add(component, constraints.apply(adjust))
    }

    private fun browser(setting: Setting, field: JTextField) = JButton("Browse…").apply {
        addActionListener {
            val chooser = JFileChooser(field.text)
            if (setting != Setting.SIDECAR) chooser.fileSelectionMode = JFileChooser.DIRECTORIES_ONLY
            if (chooser.showOpenDialog(this) == JFileChooser.APPROVE_OPTION) field.text = chooser.selectedFile.path
        }
    }

    private fun check() {
        val chosen = settings
        if (chosen.problems.isNotEmpty()) return report.display(html(chosen.problems.joinToString("\n")))
        check.isEnabled = false
        report.display("Starting TornadoVM…")
        thread(isDaemon = true, name = "Stormglass doctor") {
            val lines = diagnose(chosen).joinToString("") {
                val help = it.help?.let { help -> "<br>${html(sentence(help))}" }.orEmpty()
                "<p><b>${if (it.ok) "OK" else "Problem"}:</b> ${html(it.message)}$help</p>"
            }
            SwingUtilities.invokeLater {
                report.display(lines)
                check.isEnabled = true
            }
        }
    }
}
