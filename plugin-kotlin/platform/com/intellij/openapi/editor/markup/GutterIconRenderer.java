package com.intellij.openapi.editor.markup;

/** Checked against GutterIconRenderer.java under platform/, in a version with the new UI. */
public abstract class GutterIconRenderer {
    public enum Alignment { LEFT }
}
