package stormglass.ui

import javax.swing.BorderFactory
import javax.swing.JEditorPane
import javax.swing.JScrollPane
import javax.swing.UIManager
import javax.swing.event.HyperlinkEvent
import javax.swing.text.html.HTMLEditorKit
import javax.swing.text.html.StyleSheet

/** A scrolling page in the theme's font and colours. A click on a link passes its `href` to [onLink]. */
class HtmlView(onLink: (String) -> Unit) : JScrollPane() {
    private val pane = JEditorPane()
    private var body = ""

    init {
        pane.editorKit = Kit()
        pane.isEditable = false
        pane.putClientProperty(JEditorPane.HONOR_DISPLAY_PROPERTIES, true)
        pane.font = UIManager.getFont("Label.font")
        pane.background = UIManager.getColor("Tree.background")
        pane.border = BorderFactory.createEmptyBorder(8, 12, 8, 12)
        pane.addHyperlinkListener { if (it.eventType == HyperlinkEvent.EventType.ACTIVATED) onLink(it.description) }
        border = BorderFactory.createEmptyBorder()
        setViewportView(pane)
    }

    fun display(body: String) {
        // Setting the same page again would lose the reader's place in it.
        if (body == this.body) return
        this.body = body
        pane.text = "<html><body>$body</body></html>"
        pane.caretPosition = 0
    }

    /** Swing's own style sheet is shared by the whole IDE, so ours is layered over it. */
    private class Kit : HTMLEditorKit() {
        private val sheet = StyleSheet().apply {
            addStyleSheet(HTMLEditorKit().styleSheet)
            addRule("p, pre, ul, ol { margin-top: 6px; margin-bottom: 0 } ul, ol { margin-left: 18px }")
            addRule("h1, h2, h3 { font-size: 1.05em; margin-top: 12px; margin-bottom: 0 }")
            addRule("code, pre { font-size: 1em } a { color: #4a88e8; text-decoration: none }")
        }

        override fun getStyleSheet() = sheet
    }
}
