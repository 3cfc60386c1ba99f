package com.intellij.codeInsight.daemon;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Checked against platform/analysis-api/api-dump-unreviewed.txt at 01d14fab. The field is for the tests alone. */
public final class HighlightDisplayKey {
    public static final Map<String, HighlightDisplayKey> KEYS = new ConcurrentHashMap<>();

    public HighlightDisplayKey(String name, String id) {
        KEYS.put(name, this);
    }

    public static HighlightDisplayKey find(String name) {
        return KEYS.get(name);
    }
}
