package com.intellij.ui.content;

/** Checked against platform/ide-core/src/com/intellij/ui/content/Content.java, in several versions. */
public interface Content {}
