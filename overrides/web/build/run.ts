// Runs a page's jobs for the build, and prints one line of JSON for each.
import { readFileSync } from "node:fs";
import { startKernel, startPyodide } from "../runtime/interpreter";
import { openPacks } from "../runtime/packs";
import type { Job, Manifest, Output, Recipe } from "../runtime/protocol";
import { makeSnapshot, restoreSnapshot } from "../runtime/snapshot";
import { installationAt } from "./installation";

const request: {
  pyodide: string;
  manifest: string;
  files: Record<string, string>;
  mounts: Record<string, string>;
  jobs: Job[];
  /** Start as a return visit does. For the tests. */
  restored: boolean;
} = JSON.parse(readFileSync(0, "utf8"));
const manifest: Manifest = JSON.parse(readFileSync(request.manifest, "utf8"));

let packs: string[] = [];
let outputs: Output[] = [];
const files = await openPacks((name) => {
  packs.push(name);
  return readFileSync(request.files[manifest.packs[name][0]]);
});
const installation = installationAt(request.pyodide, files);
const pyodide = request.restored
  ? await restoreSnapshot(
      installation,
      await makeSnapshot(installation, manifest.snapshots.at(-1) as Recipe),
    )
  : await startPyodide(installation);
pyodide.setStdout({ batched: console.error }); // standard output carries the results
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
