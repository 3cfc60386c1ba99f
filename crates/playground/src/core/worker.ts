// Runs one instance of the core, off the page's thread.

import { Core, initSync } from "../../generated/core";
import type { Request, Response } from "./protocol";

/** The requests are made in order, up to the first error. The module comes with a worker's first job. */
export interface Job {
  module?: WebAssembly.Module;
  requests: Request[];
}

/** The last response, or why the instance has to be dropped. */
export type Reply = Response | { trap: string };

let core: Core | undefined;

function work({ module, requests }: Job): Reply {
  try {
    if (module) initSync({ module });
    core ??= new Core();
    let response: Response = { result: null };
    for (const request of requests) {
      response = core.answer(request) as Response;
      if ("error" in response) break;
    }
    return response;
  } catch (error) {
    return { trap: String(error) };
  }
}

onmessage = (event: MessageEvent<Job>) => postMessage(work(event.data));
