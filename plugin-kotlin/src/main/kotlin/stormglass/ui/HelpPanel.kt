package stormglass.ui

import stormglass.ide.inspectionName
import java.awt.BorderLayout
import javax.swing.JPanel

/** The help page, whose links lead to the rules' pages. */
class HelpPanel : JPanel(BorderLayout()) {
    private val view: HtmlView = HtmlView(::open)

    init {
        add(view)
        open("")
    }

    private fun open(rule: String) {
        val back = "<a href=''>Back to the help page</a><h1>$rule</h1>"
        view.display(if (rule.isEmpty()) resource("/stormglass/help.html") else back + rulePage(rule))
    }
}

/** A rule's manual page, as the body of an HTML document. */
fun rulePage(rule: String) =
    resource("/inspectionDescriptions/${inspectionName(rule)}.html").substringAfter("<body>").substringBefore("</body>")

private fun resource(name: String) =
    HelpPanel::class.java.getResourceAsStream(name)?.use { it.readBytes().decodeToString() }.orEmpty()
