package com.intellij.codeInsight.daemon;

import com.intellij.psi.PsiElement;
import java.awt.event.MouseEvent;

/** Checked against platform/lang-api/src/com/intellij/codeInsight/daemon/GutterIconNavigationHandler.java. */
public interface GutterIconNavigationHandler<T extends PsiElement> {
    void navigate(MouseEvent event, T element);
}
