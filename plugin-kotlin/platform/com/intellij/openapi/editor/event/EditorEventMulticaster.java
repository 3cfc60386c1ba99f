package com.intellij.openapi.editor.event;

import com.intellij.openapi.Disposable;

/**
 * Checked against platform/editor-ui-api/src/com/intellij/openapi/editor/event/EditorEventMulticaster.java at
 * 184d937d.
 */
public interface EditorEventMulticaster {
    void addDocumentListener(DocumentListener listener, Disposable parentDisposable);
}
