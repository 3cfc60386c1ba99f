package com.intellij.notification;

import com.intellij.util.messages.Topic;

/** Checked against platform/ide-core/src/com/intellij/notification/Notifications.java at 0d756ce2. */
public interface Notifications {
    Topic<Notifications> TOPIC = new Topic<>(Notifications.class);

    default void notify(Notification notification) {}
}
