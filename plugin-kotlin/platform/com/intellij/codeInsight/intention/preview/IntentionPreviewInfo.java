package com.intellij.codeInsight.intention.preview;

/** Checked against platform/analysis-api/api-dump-unreviewed.txt at 01d14fab. */
public interface IntentionPreviewInfo {
    IntentionPreviewInfo EMPTY = new IntentionPreviewInfo() {};
    IntentionPreviewInfo DIFF = new IntentionPreviewInfo() {};
}
