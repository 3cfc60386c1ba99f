package com.intellij.openapi.roots;

import com.intellij.util.messages.Topic;

/**
 * Checked against platform/projectModel-api/src/com/intellij/openapi/roots/ModuleRootListener.java at 1e51e91f, and
 * TOPIC against three later versions.
 */
public interface ModuleRootListener {
    Topic<ModuleRootListener> TOPIC = new Topic<>(ModuleRootListener.class);

    default void rootsChanged(ModuleRootEvent event) {}
}
