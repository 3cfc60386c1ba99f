// No work is lost without notice, and every deletion can be undone.

import assert from "node:assert/strict";
import { toFragment } from "../src/project/link";
import { COPY, kernel, REMAINDER, visit, type User } from "./visit";

const OTHER = await toFragment({ files: [{ path: "O.java", text: "class O {}" }], tornadovm: null, backend: null });

function storedTexts(user: User): Promise<string[]> {
  return user.page.evaluate(() =>
    Object.values(localStorage as Record<string, string>).filter((it) => it.includes("files")),
  );
}

visit("two tabs on one project never overwrite each other", async (user) => {
  await user.openFiles({ "K.java": kernel(COPY) });
  await user.typeAfter(COPY, " // both");
  const twin = await user.anotherTab();
  await user.typeAfter(COPY, " first");
  await twin.page.waitForFunction(() => JSON.stringify(localStorage).includes("both first"));
  await twin.typeAfter(COPY, " second");
  await twin.sees("Another tab has changed this project");
  const comments = (await storedTexts(twin)).map((json) => /both \w+/.exec(json)?.[0]);
  assert.deepEqual(comments.sort(), ["both first", "both second"]);
});

visit("coming back to a project keeps one draft, and a new one pushes none out", async (user) => {
  await user.openFiles({ "K.java": kernel(COPY) });
  await user.page.evaluate(() => {
    for (let id = 0; id < 25; id++) {
      const project = { files: [{ path: `Old${id}.java`, text: "" }] };
      localStorage.setItem(`stormglass.v1.draft.${id}`, JSON.stringify({ id, time: id, project }));
    }
  });
  await user.typeAfter(COPY, " // one");
  await user.openExample("A race");
  await user.openExample("K.java");
  await user.typeAfter(COPY, " two");
  const later = await user.anotherTab();
  await later.typeAfter(COPY, " three");
  assert.equal(await later.text(), kernel(`${COPY} // one two three`));
  assert.equal((await storedTexts(later)).length, 26);
});

visit("a double click deletes one file, and files and drafts come back after the notice has gone", async (user) => {
  await user.openFiles({ "A.java": "class A {}", "B.java": "class B {}", "C.java": "class C {}" });
  await user.page.getByRole("button", { name: "Delete this file" }).dblclick();
  const tabs = () => user.page.getByRole("tablist", { name: "Files" }).getByRole("tab").allInnerTexts();
  assert.deepEqual(await tabs(), ["B.java", "C.java"]);
  await user.openExample("A race");
  await user.tab("Examples");
  await user.press("Delete the draft of B.java");
  assert.deepEqual(await storedTexts(user), []);
  await user.press("Restore");
  await user.press("Restore");
  assert.deepEqual(await tabs(), ["B.java", "C.java", "A.java"]);
  assert.equal((await storedTexts(user)).length, 1);
});

visit(
  "on a phone the bin does not lie under Cancel, and the open file's tab is in view",
  async (user) => {
    await user.openFiles({ "TheFirstOfSeveralFiles.java": "", "TheSecondOfThem.java": "" });
    const bin = await user.page.getByRole("button", { name: "Delete this file" }).boundingBox();
    await user.press("New file");
    const cancel = await user.page.getByRole("button", { name: "Cancel" }).boundingBox();
    assert(bin && cancel && cancel.x + cancel.width <= bin.x);
    await user.page.keyboard.type("Last\n");
    const tab = await user.page.getByRole("tab", { name: "Last.java" }).boundingBox();
    assert(tab && tab.x >= 0 && tab.x + tab.width <= bin.x);
  },
  { viewport: { width: 360, height: 740 } },
);

visit("a double click suppresses one finding", async (user) => {
  await user.openFiles({ "K.java": kernel(`${REMAINDER}\nout.set(i, x % 5f);`) });
  const { mouse } = user.page;
  await user.page.getByRole("button", { name: "Suppress" }).first().hover();
  for (const clickCount of [1, 2]) {
    await mouse.down({ clickCount });
    await mouse.up({ clickCount });
    assert.equal((await user.findings()).length, 1);
  }
});

visit("text that was deleted before its file was renamed comes back with undo", async (user) => {
  await user.openFiles({ "K.java": kernel(COPY) });
  await user.replaceText("class Other {}");
  await user.press("Rename this file");
  await user.page.keyboard.type("Other\n");
  await user.page.getByRole("tab", { name: "Other.java" }).waitFor();
  await user.page.locator("#editor .cm-content").press("ControlOrMeta+z");
  assert.equal(await user.text(), kernel(COPY));
});

visit("a fix in two files is undone and redone in both", async (user) => {
  const host = `import uk.ac.manchester.tornado.api.*;
import uk.ac.manchester.tornado.api.types.arrays.*;
class Host { TaskGraph graph(FloatArray a, FloatArray b) { return new TaskGraph("g").task("t", K::kernel, a, b); } }`;
  await user.openFiles({ "K.java": kernel(COPY).replace("void run", "void kernel"), "Host.java": host });
  const uses = async () => (await storedTexts(user)).join().match(/(void |::)kernel\b/g)?.length ?? 0;
  await user.click(user.page.locator(".finding", { hasText: "reserved-name" }).locator(".primary"));
  assert.equal(await uses(), 0);
  await user.page.keyboard.press("ControlOrMeta+z");
  assert.equal(await uses(), 2);
  await user.page.keyboard.press("ControlOrMeta+y");
  assert.equal(await uses(), 0);
});

visit("work that could not be saved is not left without a question", async (user) => {
  await user.openFiles({ "K.java": kernel(COPY) });
  await user.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await user.typeAfter(COPY, " // mine");
  await user.press("Dismiss");
  await user.sees("Not saved");
  const asked = user.page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await user.page.evaluate((fragment) => (location.hash = fragment), OTHER);
  await asked;
  await user.page.waitForFunction(() => location.hash === "");
  assert.equal(await user.text(), kernel(`${COPY} // mine`));
});

visit("a link with a full stop opens, says where the user's work is, and Back returns to it", async (user) => {
  await user.openFiles({ "K.java": kernel(COPY) });
  await user.typeAfter(COPY, " // mine");
  await user.page.evaluate((fragment) => (location.hash = fragment), `${OTHER}).`);
  await user.sees("Your own work is saved under Examples");
  assert.equal(await user.text(), "class O {}");
  await user.page.goBack();
  await user.sees("// mine");
});
