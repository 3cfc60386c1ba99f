package com.intellij.openapi.actionSystem;

/** Checked against DefaultActionGroup.java under platform/, which extends AnAction through ActionGroup. */
public class DefaultActionGroup extends AnAction {
    @Override
    public void actionPerformed(AnActionEvent event) {}
}
