import { render } from "preact";
import { forgetFindings, startChecking } from "./core/checks";
import { openLink, shareLink } from "./project/sharing";
import { draftId } from "./project/store";
import { forgetRuns, run } from "./run/state";
import { App } from "./ui/App";
import { restoreTheme } from "./ui/Header";

const SHORTCUTS: Partial<Record<string, () => Promise<void>>> = { s: shareLink, Enter: run };

restoreTheme();
await openLink();
draftId.subscribe(forgetFindings);
draftId.subscribe(forgetRuns);
startChecking();
render(<App />, document.body.appendChild(document.createElement("div")));

addEventListener("hashchange", () => void openLink());
addEventListener("keydown", (event) => {
  const shortcut = (event.ctrlKey || event.metaKey) && !event.altKey && SHORTCUTS[event.key];
  if (!shortcut) return;
  event.preventDefault();
  void shortcut();
});
