// The page as a user meets it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { toFragment } from "../src/project/link";
import { launch } from "../tools/browser";

const { url, browser, stop } = await launch();
after(stop);

/** Every wait is for a state of the page, so a generous limit costs nothing and spares a loaded machine. */
const PATIENCE_MS = 120_000;

/** A test in a fresh browser profile. It also fails on an uncaught error or a request to another site. */
export function visit(name: string, body: (user: User) => Promise<void>, options: BrowserContextOptions = {}): void {
  test(name, async () => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("request", (request) => request.url().includes(url) || faults.push(`fetched ${request.url()}`));
    context.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    try {
      await body(new User(await context.newPage()));
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export class User {
  constructor(readonly page: Page) {}

  async open(fragment = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(url + fragment);
    await this.settled();
  }

  async openFiles(texts: Record<string, string>): Promise<void> {
    const files = Object.entries(texts).map(([path, text]) => ({ path, text }));
    await this.open(await toFragment({ files, tornadovm: "5.2.0-jdk21", backend: "opencl" }));
  }

  async openExample(title: string): Promise<void> {
    await this.tab("Examples");
    await this.press(title);
  }

  /** Waits until the findings are those of the text on show. */
  settled(): Promise<void> {
    return this.page.locator(".side[aria-busy=false]").waitFor();
  }

  /** Each as `severity rule File.java:line`. */
  async findings(): Promise<string[]> {
    await this.settled();
    const headings = await this.page.locator(".finding .heading").allInnerTexts();
    return headings.map((text) => text.split(/\s+/).join(" "));
  }

  /** The text of a file that is short enough for the editor to draw in full. */
  async text(): Promise<string> {
    return (await this.page.locator("#editor .cm-line").allTextContents()).join("\n");
  }

  /** Puts the cursor at the end of the first line with this text, and types. */
  async typeAfter(line: string, keys: string): Promise<void> {
    await this.page.locator("#editor .cm-line", { hasText: line }).first().click();
    await this.page.keyboard.press("End");
    await this.page.keyboard.type(keys);
  }

  async paste(text: string): Promise<void> {
    await this.page.locator("#editor .cm-content").evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** Simulates the chosen kernel, and gives the verdict. */
  async run(): Promise<string> {
    await this.page.getByTitle("Simulate the kernel").click();
    return this.page.locator(".outcome[aria-busy=false] > .card").first().innerText();
  }

  press(name: string | RegExp): Promise<void> {
    return this.page.getByRole("button", { name }).first().click();
  }

  tab(name: string): Promise<void> {
    return this.page.getByRole("tab", { name }).click();
  }

  sees(text: string | RegExp): Promise<void> {
    return this.page.getByText(text).first().waitFor();
  }

  async copied(button: string | RegExp): Promise<string> {
    await this.press(button);
    await this.page
      .getByRole("status")
      .getByText(/copied/i)
      .waitFor();
    await this.press("Dismiss");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

/** A file whose parallel loop has this body, on line 6. */
export function kernel(body: string): string {
  return `import uk.ac.manchester.tornado.api.annotations.Parallel;
import uk.ac.manchester.tornado.api.types.arrays.*;
class K {
    static void run(FloatArray in, FloatArray out) {
        for (@Parallel int i = 0; i < in.getSize(); i++) {
            ${body}
        }
    }
}`;
}

export const COPY = "out.set(i, in.get(i));";
export const REMAINDER = "float x = in.get(i); out.set(i, x % 3f);";
