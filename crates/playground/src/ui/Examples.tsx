// The gallery, the user's earlier work, and the keys.

import { useState } from "preact/hooks";
import { deleteDraft, savedDrafts, type Draft } from "../project/drafts";
import { GALLERY } from "../project/gallery";
import type { Project } from "../project/project";
import { draftId, openProject } from "../project/store";
import { IconButton } from "./Icon";
import { panel } from "./view";

const MODIFIER = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl";

const KEYS = {
  [`${MODIFIER} Enter`]: "Run the kernel",
  [`${MODIFIER} S`]: "Copy a link",
  [`${MODIFIER} .`]: "Apply the fix on this line",
  F8: "Go to the next finding",
  "Esc, then Tab": "Leave the editor",
};

function open(project: Project): void {
  openProject(project);
  panel.value = "findings";
  document.getElementById("panel")?.focus({ preventScroll: true });
}

export function Examples() {
  return (
    <>
      <div class="menu">
        {GALLERY.map(({ title, summary, project }) => (
          <button key={title} onClick={() => open(project)}>
            <strong>{title}</strong>
            <span class="summary">{summary}</span>
          </button>
        ))}
      </div>
      <Drafts />
      <h2>Keys</h2>
      <dl class="keys">
        {Object.entries(KEYS).map(([keys, effect]) => (
          <>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{effect}</dd>
          </>
        ))}
      </dl>
    </>
  );
}

function Drafts() {
  const [saved, setSaved] = useState(savedDrafts);
  const drafts = saved.filter((draft) => draft.id !== draftId.value);
  function remove(draft: Draft) {
    if (!confirm(`Delete the draft of ${title(draft)} for good?`)) return;
    deleteDraft(draft);
    setSaved(savedDrafts());
  }
  return (
    <>
      <h2>Your earlier work</h2>
      <p class="muted">What you edit is saved in this browser, and is listed here when you open something else.</p>
      {drafts.map((draft) => (
        <div key={draft.id} class="draft">
          <button class="link" onClick={() => open(draft.project)}>
            {title(draft)}
          </button>
          <span class="spacer" />
          <span class="muted">
            {new Date(draft.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
          </span>
          <IconButton icon="delete" label={`Delete the draft of ${title(draft)}`} onClick={() => remove(draft)} />
        </div>
      ))}
    </>
  );
}

function title(draft: Draft): string {
  return draft.project.files.map((file) => file.path).join(", ");
}
