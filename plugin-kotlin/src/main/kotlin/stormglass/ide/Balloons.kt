package stormglass.ide

import com.intellij.notification.Notification
import com.intellij.notification.NotificationType
import com.intellij.openapi.project.Project
import stormglass.ui.html

/** Shows a warning in the IDE's notifications. [text] is plain text. */
fun Project.warn(title: String, text: String) =
    Notification("Stormglass", title, html(text), NotificationType.WARNING).notify(this)
