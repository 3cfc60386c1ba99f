package com.intellij.profile.codeInspection;

import com.intellij.codeInspection.ex.InspectionProfileImpl;
import com.intellij.openapi.project.Project;

/**
 * Checked against platform/analysis-impl/src/com/intellij/profile/codeInspection/InspectionProfileManager.java, in
 * three versions since it became an interface.
 */
public interface InspectionProfileManager {
    static InspectionProfileManager getInstance(Project project) {
        return project.getService(InspectionProfileManager.class);
    }

    InspectionProfileImpl getCurrentProfile();
}
