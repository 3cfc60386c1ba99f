// Each example must go on teaching what it says it does.

import assert from "node:assert/strict";
import { visit } from "./visit";

const EXPECTED = {
  "A refused call": ["math-method Quantise.java:13"],
  "A silent miscompilation": ["unsigned-shift Hash.java:15"],
  "A host-side mistake": ["missing-transfer-to-host Main.java:18"],
  "A race": ["data-race Smooth.java:14"],
  "A missing barrier": ["data-race BlockSums.java:19"],
  "A correct kernel": [],
  "A picture": [],
};

visit("each example has the findings that it teaches, and their fixes leave none", async (user) => {
  await user.open();
  for (const [title, expected] of Object.entries(EXPECTED)) {
    await user.openExample(title);
    const faults = (await user.findings()).map((it) => it.replace(/^(error|warning) /, ""));
    assert.deepEqual(faults, expected, title);
    if (!/refused|silent|host/.test(title)) continue;
    await user.page.locator(".fixes .primary").first().click();
    assert.deepEqual(await user.findings(), [], title);
  }
});
