// Findings as text and HTML. Everything that comes from the user's code passes through html().
package stormglass.ui

import stormglass.core.Finding
import stormglass.core.Place
import stormglass.core.Severity

private val QUOTED = Regex("`([^`]+)`")

/** Text as HTML, with `quoted` parts as code. `#` is escaped because the IDE expands `#ref` in tooltips. */
fun html(text: String): String {
    val escaped = text.replace("&", "&amp;").replace("#", "&#35;").replace("<", "&lt;").replace(">", "&gt;")
    return QUOTED.replace(escaped, "<code>$1</code>").replace("\n", "<br>")
}

fun sentence(text: String) = text.replaceFirstChar(Char::uppercase).let { if (it.endsWith('.')) it else "$it." }

fun tooltip(finding: Finding) = "<html><b>${html(finding.message)}</b>${reasons(finding)}</html>"

/** Why it fails, then what to do. */
fun reasons(finding: Finding) =
    finding.notes.joinToString("") { "<p>${html(sentence(it))}</p>" } + "<p><b>To fix:</b> ${html(finding.help)}</p>"

fun fileName(path: String) = path.substringAfterLast('/')

fun where(place: Place) = "${fileName(place.path)}:${place.line}"

fun count(number: Int, noun: String) = if (number == 1) "1 $noun" else "$number ${noun}s"

/** Such as "1 error, 2 warnings". */
fun tally(findings: List<Finding>): String {
    val groups = findings.groupingBy { it.severity }.eachCount().toSortedMap(reverseOrder())
    val parts = groups.map { (severity, number) ->
        if (severity == Severity.ADVICE) "$number advice" else count(number, severity.name.lowercase())
    }
    return parts.joinToString().ifEmpty { "no findings" }
}
