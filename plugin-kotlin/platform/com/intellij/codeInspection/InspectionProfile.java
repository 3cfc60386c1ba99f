package com.intellij.codeInspection;

import com.intellij.codeInsight.daemon.HighlightDisplayKey;
import com.intellij.psi.PsiElement;

/** Checked against platform/analysis-api/src/com/intellij/codeInspection/InspectionProfile.java at 0e0835e4. */
public interface InspectionProfile {
    boolean isToolEnabled(HighlightDisplayKey key, PsiElement element);
}
