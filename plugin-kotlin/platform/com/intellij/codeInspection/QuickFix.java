package com.intellij.codeInspection;

import com.intellij.openapi.project.Project;

/** Checked against platform/analysis-api/api-dump-unreviewed.txt at 01d14fab. */
public interface QuickFix<D extends CommonProblemDescriptor> {
    default String getName() {
        return getFamilyName();
    }

    String getFamilyName();

    void applyFix(Project project, D descriptor);
}
