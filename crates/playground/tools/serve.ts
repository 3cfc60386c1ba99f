import { serve } from "./server";

const [folder, port] = process.argv.slice(2);
if (!folder) throw new Error("usage: serve FOLDER [PORT]");

const { url } = await serve(folder, port ? Number(port) : undefined);
console.log(`The playground is at ${url} (Ctrl+C stops it)`);
