// What is shown was computed, and belongs to the code, kernel, inputs and target on show.

import assert from "node:assert/strict";
import { COPY, kernel, REMAINDER, visit, type User } from "./visit";

const TWO_KERNELS = kernel(COPY).replace(
  /}$/,
  "    static void race(IntArray a) {\n        for (@Parallel int i = 0; i < a.getSize(); i++) a.set(0, i);\n    }\n}",
);

function withParameters(parameters: string, body: string): string {
  return kernel(body).replace("FloatArray out", `FloatArray out, ${parameters}`);
}

function holdTheRunner(user: User) {
  return user.page
    .workers()
    .at(-1)
    ?.evaluate(() => {
      const answer = onmessage as (event: MessageEvent) => void;
      // The bundler wraps a function that gets a name in a helper, which the worker lacks.
      Object.assign(globalThis, { __name: Object });
      onmessage = (event: MessageEvent) => {
        if (!JSON.stringify(event.data).includes('"method":"test"')) answer(event);
        else Object.assign(globalThis, { release: () => answer(event) });
      };
    });
}

visit("code that does not compile is marked, is never fine, and does not pass", async (user) => {
  for (const [text, message] of [
    [kernel("out.set(i, in.get(i) * 2;"), "syntax error"],
    [kernel("out.set(i, in.get(i))"), "syntax error"],
    [kernel(COPY).slice(0, -1), "syntax error"],
    [kernel("int q = in.get(i); out.set(i, q);"), "cannot be converted to"],
    [kernel("out.set(i, in.get(i) * 2.0);"), "cannot be converted to"],
    [kernel("float x; out.set(i, x);"), "before it has a value"],
    [kernel("out[i] = in[i];"), "is not a Java array"],
  ] as const) {
    await user.openFiles({ "K.java": text });
    await user.page.locator(".gaps.error").getByText(message).first().waitFor();
    await user.page.locator(".cm-lint-marker-error").first().waitFor();
    assert.equal(await user.page.locator(".seal").count(), 0, text);
    assert.match(await user.copiedBy(() => user.press("Copy as Markdown")), /K\.java:\d+:\d+: not checked: /);
    assert.match(await user.run(), /^Does not compile/, text);
  }
});

visit("a snippet beside a whole kernel, a missing import and no-break spaces are all offered a fix", async (user) => {
  const lines = kernel(REMAINDER).split("\n");
  for (const text of [
    lines.slice(3, -1).join("\n"),
    lines.toSpliced(1, 1).join("\n"),
    kernel(REMAINDER).replaceAll("  ", "\u00a0\u00a0"),
  ]) {
    await user.openFiles({ "K.java": text, "Whole.java": kernel(COPY).replace("class K", "class Whole") });
    await user.press("Add what is missing");
    assert.match((await user.findings()).join(), /^error float-remainder K\.java:\d+$/, text);
  }
});

visit("a result stays under its own kernel, however late it comes", async (user) => {
  await user.openFiles({ "K.java": TWO_KERNELS });
  await user.run();
  await holdTheRunner(user);
  const runner = user.page.workers().at(-1);
  await user.press("Run K.race");
  await user.page.locator(".kernel[aria-current=true]", { hasText: "K.race" }).getByText("Stop").waitFor();
  await user.tab("Harness");
  await user.page.getByRole("combobox", { name: "Kernel" }).selectOption({ index: 0 });
  await user.tab("Run");
  await runner?.evaluate(
    "new Promise((done) => setInterval(() => globalThis.release && done(), 10)).then(() => release())",
  );
  await user.page.getByRole("button", { name: "Run K.race" }).waitFor();
  assert.match(await user.verdict(), /^Passed.*K\.run\(FloatArray, FloatArray\)/s);
});

visit("a result is marked as old when its inputs, its target or its code change", async (user) => {
  await user.openFiles({ "K.java": kernel(COPY) });
  for (const [change, reason] of [
    [() => user.page.getByLabel("Size", { exact: true }).fill("8"), /inputs have changed/],
    [() => user.page.getByRole("combobox", { name: "Backend" }).selectOption("cuda"), /target has changed/],
    [() => user.typeAfter(COPY, " "), /code has changed/],
  ] as const) {
    assert.match(await user.run(), /^Passed/);
    await change();
    await user.sees(reason);
    assert.match(await user.verdict(), /^Old result/);
  }
});

visit("cells that no simulated thread wrote are not shown as results", async (user) => {
  const body = "float sum = 0; for (int k = 0; k < 400; k++) sum += in.get(k); out.set(i, sum);";
  await user.openFiles({ "K.java": kernel(body) });
  await user.run();
  await user.page.getByLabel("Size", { exact: true }).fill("60000");
  await user.field("in", "Range").fill("1, 1");
  assert.match(await user.run(), /^Passed on a sample/);
  await user.buffer("out").getByLabel("Columns").fill("250");
  await user.buffer("out").getByRole("slider").fill("7");
  const cells = new Set(await user.buffer("out").locator("td").allTextContents());
  assert(cells.delete("?") && [...cells].every((text) => text === "400.0"), [...cells].join());
});

visit("a red image is red, and a number keeps its digits", async (user) => {
  const image = `import uk.ac.manchester.tornado.api.types.images.*;
import uk.ac.manchester.tornado.api.types.vectors.*;
${kernel("out.set(i, 13579.5625f); image.set(i, 0, new Byte4((byte) 255, (byte) 0, (byte) 0, (byte) 255));")}`;
  await user.openFiles({ "K.java": image.replace("FloatArray out", "FloatArray out, ImageByte4 image") });
  await user.run();
  const pixel = await user
    .buffer("image")
    .locator("canvas")
    .evaluate((canvas: HTMLCanvasElement) => [...(canvas.getContext("2d")?.getImageData(0, 0, 1, 1).data ?? [])]);
  assert.deepEqual(pixel, [255, 0, 0, 255]);
  assert.match(await user.buffer("out").locator("td").first().innerText(), /^13579\.5625$/);
});

visit("a typed value that cannot be used as meant is refused beside its field", async (user) => {
  await user.openFiles({ "K.java": withParameters("int n, float f", "out.set(i, in.get(i) * f + n);") });
  await user.run();
  for (const [path, label, text, complaint] of [
    ["n", "Value", "2.7", /whole number/],
    ["n", "Value", "3000000000", /to 2147483647/],
    ["f", "Value", "1/2", /write a decimal/],
    ["in", "First values", "1,,3", /value is missing/],
    ["in", "Length", "size - size", /is 0/],
    ["in", "First values", "1,024", /no comma between its digits/],
    ["f", "Value", "1e-50", /would be 0/],
  ] as const) {
    await user.field(path, label).fill(text);
    assert.match(await user.run(), /^Not run/);
    assert.match(
      await user.page.getByRole("group", { name: path, exact: true }).locator(".complaint").innerText(),
      complaint,
    );
    await user.field(path, label).fill("");
  }
});

visit("a local size that does not suit is refused beside its field, and no field cuts a number short", async (user) => {
  await user.open();
  await user.openExample("A missing barrier");
  await user.run();
  const local = user.page.getByLabel("Local size");
  await user.page.getByLabel("Global size").fill("10");
  await local.fill("4 * size / size");
  assert.match(await user.run(), /^Not run/);
  await user.sees("Local size: 4 does not divide the global size 10");
  assert(await local.evaluate((field) => field.scrollWidth <= field.clientWidth));
});

visit("a pass is not green while the code has a finding", async (user) => {
  await user.openFiles({ "K.java": kernel(REMAINDER) });
  assert.match(await user.run(), /^Passed.*See 1 finding/s);
  assert.equal(await user.page.locator(".verdict.passed").count(), 0);
});

visit("a loop in a file that does not compile gets no verdict", async (user) => {
  await user.openFiles({ "L.java": "class L { static void f(int[] a) { for (int i = 0; i < 9; i++) { a[i] = i } } }" });
  await user.tab("Port");
  await user.sees("must compile before it is ported");
  assert.equal(await user.page.locator(".loop").count(), 0);
});

visit("the harness of earlier code cannot be downloaded", async (user) => {
  await user.page.clock.install();
  await user.openFiles({ "K.java": kernel(COPY) });
  await user.tab("Harness");
  const download = user.page.getByRole("button", { name: "Download" });
  await download.waitFor();
  await user.stopTime();
  await user.typeAfter(COPY, " ");
  await download.waitFor({ state: "detached" });
  await user.page.clock.resume();
  await download.waitFor();
});

visit("a picker that agrees with stormglass.toml is not said to override it", async (user) => {
  await user.openFiles({ "K.java": kernel(COPY), "stormglass.toml": 'backend = "spirv"' });
  await user.sees("picker overrides");
  await user.page.getByRole("combobox", { name: "Backend" }).selectOption("spirv");
  await user.settled();
  assert.equal(await user.page.getByText("picker overrides").count(), 0);
});

visit("typed inputs outlast a new parameter, a renamed one and another kernel's run", async (user) => {
  await user.openFiles({ "K.java": TWO_KERNELS });
  await user.run();
  await user.field("in", "First values").fill("42");
  await user.page.getByLabel("Size", { exact: true }).fill("0");
  assert.match(await user.run(), /^Not run/);
  await user.press("Run K.race");
  assert.match(await user.verdict(), /^Failed/);
  await user.press("Run K.run");
  assert.match(await user.verdict(), /^Not run/);
  await user.page.getByLabel("Size", { exact: true }).fill("4");
  await user.field("out", "Range").fill("5, 5");
  await user.replaceText(
    TWO_KERNELS.replace("FloatArray out", "FloatArray result, int n").replace("out.set", "result.set"),
  );
  assert.match(await user.run(), /^Passed 4 threads/);
  assert.equal(await user.buffer("result").locator("td").first().innerText(), "42.0");
});

visit(
  "copies say what the page knows: the seed, the harness's size, the file's target and what is unchecked",
  async (user) => {
    await user.openFiles({
      "K.java": kernel(COPY),
      "stormglass.toml": 'tornadovm = "6.0.0"',
      "Deep.java": "(".repeat(999),
    });
    await user.press("Use the file's choice");
    assert.match(
      await user.copiedBy(() => user.press("Copy as Markdown")),
      /TornadoVM 6\.0\.0.*Deep\.java: not checked/s,
    );
    await user.run();
    await user.page.getByLabel("Seed").fill("7");
    await user.run();
    assert.match(await user.copiedBy(() => user.press("Copy for stormglass.toml")), /^seed = 7$/m);
    await user.tab("Harness");
    await user.sees("Its size is 4,096");
  },
);

visit("a report that is copied before the core has loaded claims nothing", async (user) => {
  await user.page.route("**/*.wasm", () => undefined);
  await user.goto();
  const report = await user.copiedBy(() => user.page.getByRole("button", { name: "Copy as Markdown" }).click());
  assert.match(report, /the check had not finished/);
});

visit("an old race picture follows its lines, and every race has one", async (user) => {
  const names = ["a", "b", "c", "d", "e"];
  const body = names.map((name) => `${name}.set(0, i);`).join("\n");
  await user.openFiles({ "K.java": withParameters(names.map((name) => `IntArray ${name}`).join(), body) });
  await user.run();
  assert.equal(await user.page.locator(".race").count(), 5);
  await user.typeAfter("class K", "\n\n");
  await user.click(user.page.locator(".race td .conflict").last());
  assert.equal(await user.page.locator(".cm-activeLine").innerText(), "e.set(0, i);");
});

visit("Ctrl+Enter runs the kernel at the cursor", async (user) => {
  await user.openFiles({ "K.java": TWO_KERNELS });
  for (const [line, name] of [
    ["a.set(0", /K\.race/],
    [COPY, /K\.run/],
  ] as const) {
    await user.typeAfter(line, "");
    await user.page.keyboard.press("ControlOrMeta+Enter");
    assert.match(await user.verdict(), name);
  }
});
