package com.intellij.openapi.editor;

import com.intellij.openapi.application.ApplicationManager;
import com.intellij.openapi.editor.event.EditorEventMulticaster;

/** Checked against platform/editor-ui-api/src/com/intellij/openapi/editor/EditorFactory.java at 05f94b11. */
public abstract class EditorFactory {
    public static EditorFactory getInstance() {
        return ApplicationManager.getApplication().getService(EditorFactory.class);
    }

    public abstract EditorEventMulticaster getEventMulticaster();
}
