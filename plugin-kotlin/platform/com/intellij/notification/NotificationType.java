package com.intellij.notification;

/** Checked against platform/ide-core/src/com/intellij/notification/NotificationType.java at 1e51e91f. */
public enum NotificationType {
    WARNING
}
