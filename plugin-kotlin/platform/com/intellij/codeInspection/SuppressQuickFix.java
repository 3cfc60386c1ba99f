package com.intellij.codeInspection;

/** Checked against platform/analysis-api/api-dump-unreviewed.txt at 01d14fab. */
public interface SuppressQuickFix extends LocalQuickFix {}
