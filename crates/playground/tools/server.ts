import { context } from "esbuild";

/** Serves a folder on the loopback address. Without a port it takes the first free one from 8000; 0 takes any. */
export async function serve(servedir: string, port?: number) {
  const host = "127.0.0.1";
  const server = await context({});
  const address = await server.serve({ servedir, host, port });
  return { url: `http://${host}:${address.port}/`, stop: () => server.dispose() };
}
