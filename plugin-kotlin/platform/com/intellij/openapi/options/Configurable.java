package com.intellij.openapi.options;

/** Checked against Configurable.java under platform/, in a recent version. */
public interface Configurable extends UnnamedConfigurable {
    String getDisplayName();
}
