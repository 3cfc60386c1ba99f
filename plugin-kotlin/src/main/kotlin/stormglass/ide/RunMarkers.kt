package stormglass.ide

import com.intellij.codeInsight.daemon.LineMarkerInfo
import com.intellij.codeInsight.daemon.LineMarkerProvider
import com.intellij.openapi.editor.markup.GutterIconRenderer
import com.intellij.psi.PsiElement
import stormglass.ui.RunIcon

/** A Run icon in the gutter beside each kernel. */
class RunMarkers : LineMarkerProvider {
    override fun getLineMarkerInfo(element: PsiElement): LineMarkerInfo<*>? = null

    override fun collectSlowLineMarkers(elements: List<PsiElement>, result: MutableCollection<in LineMarkerInfo<*>>) {
        val file = elements.firstOrNull()?.containingFile ?: return
        val analysis = StormglassService.of(file.project).analysisIfNeeded() ?: return
        val kernels = analysis.kernelsIn(file.viewProvider.virtualFile)
        if (kernels.isEmpty()) return
        for (leaf in elements.filter { it.firstChild == null && it.textLength > 0 }) {
            val kernel = kernels[leaf.textRange.startOffset] ?: continue
            val label = "Test ${kernel.name.substringAfterLast('.')} with Stormglass"
            result += LineMarkerInfo(
                leaf,
                leaf.textRange,
                RunIcon,
                { label },
                { _, _ -> KernelTests.of(file.project).run(listOf(kernel)) },
                GutterIconRenderer.Alignment.LEFT,
                { label },
            )
        }
    }
}
