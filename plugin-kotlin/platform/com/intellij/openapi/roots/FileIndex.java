package com.intellij.openapi.roots;

/** Checked against platform/projectModel-api/src/com/intellij/openapi/roots/FileIndex.java at 03982a90. */
public interface FileIndex {
    boolean iterateContent(ContentIterator processor);
}
