package com.intellij.openapi.actionSystem;

/** Checked against platform/editor-ui-api/api-dump.txt at 3b8fd2ad. */
public final class Presentation {
    private boolean enabled = true;
    private boolean hideGroupIfEmpty;

    public boolean isEnabled() {
        return enabled;
    }

    public void setEnabledAndVisible(boolean enabled) {
        this.enabled = enabled;
    }

    public boolean isHideGroupIfEmpty() {
        return hideGroupIfEmpty;
    }

    public void setHideGroupIfEmpty(boolean hide) {
        hideGroupIfEmpty = hide;
    }
}
