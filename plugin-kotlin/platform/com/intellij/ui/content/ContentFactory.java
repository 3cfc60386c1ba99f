package com.intellij.ui.content;

import javax.swing.JComponent;

/** Checked against platform/ide-core/src/com/intellij/ui/content/ContentFactory.java at 25b980d3. */
public interface ContentFactory {
    Content createContent(JComponent component, String displayName, boolean isLockable);
}
