package com.intellij.codeInspection;

import com.intellij.openapi.util.TextRange;
import com.intellij.psi.PsiElement;

/** Checked against platform/analysis-api/api-dump-unreviewed.txt at 01d14fab. */
public interface ProblemDescriptor extends CommonProblemDescriptor {
    PsiElement getPsiElement();

    TextRange getTextRangeInElement();

    ProblemHighlightType getHighlightType();

    default String getTooltipTemplate() {
        return getDescriptionTemplate();
    }
}
