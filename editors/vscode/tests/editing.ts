// A user's first minute with the packed extension.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openWorkbench, repeatUntil } from "./workbench";

const FILTERS = `import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

class Filters {
    static void shiftHue(FloatArray hues, float degrees) {
        for (@Parallel int i = 0; i < hues.getSize(); i++) {
            float hue = hues.get(i) + degrees;
            hues.set(i, hue);
        }
    }
}
`;
const FILES = { "Filters.java": FILTERS, "stormglass.toml": 'tornadovm = "5.2.0"\nbackend = "opencl"\n' };

void test("the packed extension in code-server", async (t) => {
  const { page, folder, configure } = await openWorkbench(t, FILES);
  const { keyboard } = page;
  const lens = page.locator(".codelens-decoration").getByText("Simulate").filter({ visible: true }).first();
  const mark = page.locator(".squiggly-error");
  const notice = (text: string) => page.locator(".notification-list-item-message", { hasText: text });

  await page.getByRole("treeitem", { name: "Filters.java" }).dblclick();
  await lens.waitFor();

  await t.test("a typed fault is marked, and its rule's page shows on hover", async () => {
    await keyboard.press("Control+Shift+M");
    await page.getByText("No problems have been detected in the workspace.").first().waitFor();
    await page.locator(".view-line", { hasText: "hues.set" }).click();
    for (const key of ["End", "ArrowLeft", "ArrowLeft"]) await keyboard.press(key);
    await keyboard.type(" % 360f");
    await mark.waitFor();
    await page.locator(".markers-panel").getByText("does not compile for the device").waitFor();
    await repeatUntil(page.locator(".monaco-hover h1", { hasText: "float-remainder" }), async () => {
      await keyboard.press("Control+K");
      await keyboard.press("Control+I");
    });
    await keyboard.press("Escape");
  });

  await t.test("its quick fix removes it", async () => {
    const menu = page.locator(".action-widget").getByText("Allow `float-remainder` on this line");
    await repeatUntil(menu, () => keyboard.press("Control+."));
    if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
    await keyboard.press("Enter");
    await mark.waitFor({ state: "detached" });
    await keyboard.press("Control+S");
    await page.locator(".tab.dirty").waitFor({ state: "detached" });
    assert.match(readFileSync(join(folder, "Filters.java"), "utf8"), /hues\.set\(i, hue - 360f \* \(long\) /);
  });

  await t.test("a lens simulates its kernel", async () => {
    await repeatUntil(notice("Filters.shiftHue in the simulator: passed"), () => lens.click());
  });

  await t.test("a wrong stormglass.path is reported, and correcting it starts the server again", async () => {
    configure({ "stormglass.path": join(folder, "missing") });
    await notice("Stormglass checks nothing").waitFor();
    await lens.waitFor({ state: "detached" });
    configure({});
    await lens.waitFor();
  });
});
