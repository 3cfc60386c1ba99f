package com.intellij.codeInspection.ex;

import com.intellij.codeInspection.InspectionProfile;

/**
 * Checked against its use as the result of getCurrentProfile in
 * platform/analysis-impl/src/com/intellij/profile/codeInspection/InspectionProfileManager.java.
 */
public abstract class InspectionProfileImpl implements InspectionProfile {}
