package com.intellij.codeInspection;

import com.intellij.psi.PsiElement;

/** Checked against platform/analysis-api/api-dump-unreviewed.txt at 01d14fab. */
public abstract class InspectionProfileEntry {
    public SuppressQuickFix[] getBatchSuppressActions(PsiElement element) {
        return null;
    }
}
