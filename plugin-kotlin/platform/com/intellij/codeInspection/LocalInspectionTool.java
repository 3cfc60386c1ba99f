package com.intellij.codeInspection;

import com.intellij.psi.PsiFile;

/** Checked against platform/analysis-api/src/com/intellij/codeInspection/LocalInspectionTool.java at 05fc5930. */
public abstract class LocalInspectionTool extends InspectionProfileEntry {
    public boolean runForWholeFile() {
        return false;
    }

    public ProblemDescriptor[] checkFile(PsiFile file, InspectionManager manager, boolean isOnTheFly) {
        return null;
    }
}
