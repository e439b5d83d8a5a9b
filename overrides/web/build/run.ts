// Runs a page's jobs for the build, and prints one line of JSON for each.
import { readFileSync } from "node:fs";
import { startKernel, startPyodide } from "../runtime/interpreter";
import { openPacks } from "../runtime/packs";
import type { Job, Manifest, Output } from "../runtime/protocol";

const request: {
  pyodide: string;
  manifest: string;
  files: Record<string, string>;
  mounts: Record<string, string>;
  jobs: Job[];
} = JSON.parse(readFileSync(0, "utf8"));
const manifest: Manifest = JSON.parse(readFileSync(request.manifest, "utf8"));

let packs: string[] = [];
let outputs: Output[] = [];
const files = await openPacks((name) => {
  packs.push(name);
  return readFileSync(request.files[manifest.packs[name][0]]);
});
const pyodide = await startPyodide(files, { indexURL: request.pyodide, stdout: console.error });
for (const [inside, outside] of Object.entries(request.mounts)) {
  pyodide.mountNodeFS(inside, outside);
}
const handle = startKernel(pyodide, { emit: (output) => outputs.push(output) });

for (const job of request.jobs) {
  [packs, outputs] = [[], []];
  const value = await handle(job);
  const line = `${JSON.stringify({ value, outputs, packs })}\n`;
  await new Promise((written) => process.stdout.write(line, written));
}
process.exit(0);
