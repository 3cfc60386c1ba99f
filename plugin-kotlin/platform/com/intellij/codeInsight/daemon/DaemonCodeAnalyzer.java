package com.intellij.codeInsight.daemon;

import com.intellij.openapi.project.Project;
import com.intellij.psi.PsiFile;

/** Checked against platform/analysis-api/api-dump-unreviewed.txt at 01d14fab. */
public abstract class DaemonCodeAnalyzer {
    public static DaemonCodeAnalyzer getInstance(Project project) {
        return project.getService(DaemonCodeAnalyzer.class);
    }

    public abstract void restart(PsiFile file);
}
