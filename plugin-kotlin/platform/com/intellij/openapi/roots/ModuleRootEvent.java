package com.intellij.openapi.roots;

/** Checked against platform/projectModel-api/src/com/intellij/openapi/roots/ModuleRootEvent.java, in five versions. */
public abstract class ModuleRootEvent {}
