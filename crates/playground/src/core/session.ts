// A worker that is kept up to date with the project. The page owns the text, so a worker can be dropped at any time.

import type { Project } from "../project/project";
import type { Method, Methods, Request } from "./protocol";
import type { Job, Reply } from "./worker";

/** The simulator's fuel ends an endless kernel long before this. The limit is for faults of our own. */
const TIME_LIMIT_SECONDS = 60;

let compiled: Promise<WebAssembly.Module> | undefined;

/** All workers share one compilation. A failed download is tried again by the next request. */
function loadModule(): Promise<WebAssembly.Module> {
  compiled ??= fetch("core.wasm")
    .then(async (response) => {
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return WebAssembly.compile(await response.arrayBuffer());
    })
    .catch((error: unknown) => {
      compiled = undefined;
      throw new Error(`Stormglass could not be loaded: ${messageOf(error)}`);
    });
  return compiled;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export class Session {
  #worker?: Worker;
  /** The files that the worker holds. */
  #files = new Map<string, string>();
  #queue: Promise<unknown> = Promise.resolve();
  #abandon?: (reason: string) => void;

  /** Answers a request about this state of the project, after all earlier requests. */
  ask<M extends Method>(project: Project, request: Request<M>): Promise<Methods[M]["answer"]> {
    const answer = this.#queue.then(() => this.#exchange(project, request));
    this.#queue = answer.catch(() => undefined);
    return answer as Promise<Methods[M]["answer"]>;
  }

  /** Fails the request that is being worked on. */
  stop(): void {
    this.#abandon?.("Stopped.");
  }

  async #exchange(project: Project, request: Request): Promise<unknown> {
    const module = this.#worker ? undefined : await loadModule();
    // The options come after the files, since only they can be refused.
    const options = { tornadovm: project.tornadovm, backend: project.backend };
    const requests: Request[] = [...this.#changes(project), { method: "set_options", params: options }, request];
    const reply = await this.#send({ module, requests });
    if ("result" in reply) return reply.result;
    if ("error" in reply) throw new Error(reply.error.message);
    this.#drop();
    throw new Error(`Stormglass crashed on this code, which is a bug of ours. Your text is safe.\n${reply.trap}`);
  }

  #changes(project: Project): Request[] {
    const before = this.#files;
    this.#files = new Map(project.files.map((file) => [file.path, file.text]));
    const removed = [...before.keys()].filter((path) => !this.#files.has(path));
    const changed = project.files.filter((file) => before.get(file.path) !== file.text);
    return [
      ...removed.map((path): Request => ({ method: "remove_file", params: { path } })),
      ...changed.map((params): Request => ({ method: "set_file", params })),
    ];
  }

  #send(job: Job): Promise<Reply> {
    const worker = (this.#worker ??= new Worker("worker.js", { type: "module" }));
    const timer = setTimeout(
      () => this.#abandon?.(`Stormglass gave no answer in ${TIME_LIMIT_SECONDS} seconds and was stopped.`),
      TIME_LIMIT_SECONDS * 1000,
    );
    return new Promise<Reply>((resolve, reject) => {
      this.#abandon = (reason) => {
        this.#drop();
        reject(new Error(reason));
      };
      worker.onmessage = (event: MessageEvent<Reply>) => resolve(event.data);
      worker.onerror = () => this.#abandon?.("Stormglass could not be loaded: its worker did not start");
      worker.postMessage(job);
    }).finally(() => {
      clearTimeout(timer);
      this.#abandon = undefined;
    });
  }

  #drop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#files.clear();
  }
}
