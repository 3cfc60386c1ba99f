package com.intellij.openapi.wm;

import com.intellij.openapi.project.Project;

/** Checked against ToolWindowManager.kt under platform/, where getInstance is a JvmStatic. */
public abstract class ToolWindowManager {
    public static ToolWindowManager getInstance(Project project) {
        return project.getService(ToolWindowManager.class);
    }

    public abstract ToolWindow getToolWindow(String id);

    public abstract void invokeLater(Runnable runnable);
}
