package com.intellij.codeInsight.daemon;

/** Checked against platform/analysis-api/api-dump-unreviewed.txt at 01d14fab. */
public final class HighlightDisplayKey {
    private final String name;

    public HighlightDisplayKey(String name, String id) {
        this.name = name;
    }

    public static HighlightDisplayKey find(String name) {
        return new HighlightDisplayKey(name, name);
    }

    @Override
    public String toString() {
        return name;
    }
}
