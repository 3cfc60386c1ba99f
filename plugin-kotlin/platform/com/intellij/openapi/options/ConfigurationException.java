package com.intellij.openapi.options;

/** Checked against ConfigurationException.java under platform/, in two versions. */
public class ConfigurationException extends Exception {
    private static final long serialVersionUID = 1;

    public ConfigurationException(String message) {
        super(message);
    }
}
