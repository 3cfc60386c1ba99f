package stormglass.ui

import stormglass.core.Place

/** Every kernel with its state, and under it the findings in the code that it reaches. */
class KernelsPanel(navigate: (Place) -> Unit) : OverviewPanel(navigate) {
    override fun rows(overview: Overview.Ready) = overview.report.kernels.map { kernel ->
        val findings = overview.findingsOf(kernel)
        val declaration = kernel.name + kernel.signature
        val unused = if (kernel.tasks.isEmpty()) "<p>No task in this project names it.</p>" else ""
        Row(
            key = declaration,
            text = kernel.name.split('.').takeLast(2).joinToString("."),
            aside = "${tally(findings)}, ${where(kernel)}",
            mark = Marks.worstOf(findings),
            place = kernel,
            page = Page(
                "<b>${html("`$declaration`")}</b><br>${tally(findings)}$unused",
                mapOf("Tasks" to kernel.tasks),
            ),
            children = findings.map(::findingRow),
        )
    }
}
