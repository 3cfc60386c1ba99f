package com.intellij.psi.search;

import com.intellij.openapi.project.Project;
import com.intellij.openapi.vfs.VirtualFile;
import com.intellij.util.Processor;

/** Checked against platform/indexing-api/src/com/intellij/psi/search/PsiSearchHelper.java at 021012b3. */
public interface PsiSearchHelper {
    static PsiSearchHelper getInstance(Project project) {
        return project.getService(PsiSearchHelper.class);
    }

    boolean processCandidateFilesForText(GlobalSearchScope scope, short searchContext, boolean caseSensitively,
            String text, Processor<? super VirtualFile> processor);
}
