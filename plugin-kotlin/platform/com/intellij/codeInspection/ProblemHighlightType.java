package com.intellij.codeInspection;

/** Checked against platform/analysis-api/api-dump-unreviewed.txt at 01d14fab. */
public enum ProblemHighlightType {
    GENERIC_ERROR_OR_WARNING,
    GENERIC_ERROR,
    WARNING,
    WEAK_WARNING
}
