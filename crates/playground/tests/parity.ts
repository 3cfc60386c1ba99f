import assert from "node:assert/strict";
import type { Request } from "../src/core/protocol";
import { askWorker } from "../tools/browser";
import { askNative, CORPUS, javaFiles, TESTED_TARGET } from "../tools/native";
import { visit } from "./visit";

visit("the corpus gets the same answers in the browser as natively", async (user) => {
  const cases = javaFiles(CORPUS);
  const requests = cases.flatMap(({ path, text }): Request[] => [
    TESTED_TARGET,
    { method: "set_file", params: { path, text } },
    { method: "check_file", params: { path } },
    { method: "check_hazards", params: { path } },
    { method: "check" },
    { method: "remove_file", params: { path } },
  ]);
  const responses = askNative(requests);
  await user.open();
  const replies = await askWorker(
    user.page,
    requests.map((request) => [request]),
  );
  for (const [index, request] of requests.entries()) {
    assert(responses[index] && "result" in responses[index], JSON.stringify(responses[index]));
    assert.deepEqual(replies[index]?.reply, responses[index], JSON.stringify(request).slice(0, 200));
  }
  const findings = JSON.stringify(responses).split('"suppression":').length - 1;
  assert(findings > 0);
  console.log(`${cases.length} cases, ${requests.length} answers, ${findings} findings`);
});
