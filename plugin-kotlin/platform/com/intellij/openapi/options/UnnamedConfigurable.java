package com.intellij.openapi.options;

import javax.swing.JComponent;

/** Checked against UnnamedConfigurable.java under platform/, whose five methods the plugin all implements. */
public interface UnnamedConfigurable {
    JComponent createComponent();

    boolean isModified();

    void apply() throws ConfigurationException;

    default void reset() {}

    default void disposeUIResources() {}
}
