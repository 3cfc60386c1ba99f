package com.intellij.codeInsight.intention;

/** Checked against platform/analysis-api/api-dump-unreviewed.txt at 01d14fab. */
public interface LowPriorityAction {}
