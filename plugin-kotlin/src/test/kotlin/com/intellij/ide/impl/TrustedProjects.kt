package com.intellij.ide.impl

import com.intellij.openapi.project.Project

/** No platform core has the trust check, which the plugin finds by this name. */
object TrustedProjects {
    @Volatile
    var trustsAll = true

    @JvmStatic
    fun isTrusted(project: Project) = trustsAll && !project.isDisposed
}
