package com.intellij.codeInspection;

import com.intellij.openapi.util.TextRange;
import com.intellij.psi.PsiElement;

/**
 * Checked against platform/analysis-impl/src/com/intellij/codeInspection/ProblemDescriptorBase.java at 0228075c, and
 * the constructor against its call in ProblemDescriptorUtil.java beside it at 048b644e.
 */
public class ProblemDescriptorBase implements ProblemDescriptor {
    private final PsiElement element;
    private final String description;
    private final LocalQuickFix[] fixes;
    private final ProblemHighlightType type;
    private final TextRange range;

    public ProblemDescriptorBase(PsiElement start, PsiElement end, String description, LocalQuickFix[] fixes,
            ProblemHighlightType type, boolean afterEndOfLine, TextRange range, boolean showTooltip, boolean onTheFly) {
        this.element = start;
        this.description = description;
        this.fixes = fixes;
        this.type = type;
        this.range = range;
    }

    @Override
    public String getDescriptionTemplate() {
        return description;
    }

    @Override
    public QuickFix<?>[] getFixes() {
        return fixes;
    }

    @Override
    public PsiElement getPsiElement() {
        return element;
    }

    @Override
    public TextRange getTextRangeInElement() {
        return range;
    }

    @Override
    public ProblemHighlightType getHighlightType() {
        return type;
    }
}
