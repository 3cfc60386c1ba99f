package com.intellij.psi.search;

/** Checked against platform/indexing-api/src/com/intellij/psi/search/UsageSearchContext.java at 9ecf35ed. */
public interface UsageSearchContext {
    short IN_CODE = 0x1;
}
