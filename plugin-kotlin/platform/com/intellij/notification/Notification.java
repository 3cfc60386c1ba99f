package com.intellij.notification;

import com.intellij.openapi.project.Project;

/** Checked against platform/ide-core/src/com/intellij/notification/Notification.java at 05e7fa7a. */
public class Notification {
    private final String content;

    public Notification(String groupId, String title, String content, NotificationType type) {
        this.content = content;
    }

    public String getContent() {
        return content;
    }

    public void notify(Project project) {
        project.getMessageBus().syncPublisher(Notifications.TOPIC).notify(this);
    }
}
