package com.intellij.codeInsight.daemon;

import com.intellij.psi.PsiElement;
import java.util.Collection;
import java.util.List;

/** Checked against platform/lang-api/src/com/intellij/codeInsight/daemon/LineMarkerProvider.java, of 2021. */
public interface LineMarkerProvider {
    LineMarkerInfo<?> getLineMarkerInfo(PsiElement element);

    default void collectSlowLineMarkers(
            List<? extends PsiElement> elements, Collection<? super LineMarkerInfo<?>> result) {}
}
