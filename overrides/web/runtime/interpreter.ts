// Starts Pyodide and the kernel, in the same way in the worker and under Node.
import { loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import { type EmscriptenFS, type FileSource, mountFiles } from "./file-system";
import type { Job, Output } from "./protocol";

// The standard library comes from `files`, so Pyodide gets an empty zip file. Under Node it
// treats an address as a path unless "://" occurs in it.
const EMPTY_ZIP = "data:application/zip;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==#://";

export function startPyodide(files: FileSource, config: PyodideConfig): Promise<PyodideAPI> {
  return loadPyodide({
    stdLibURL: EMPTY_ZIP,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    packageBaseUrl: "unused/",
    async fsInit(fs, { sitePackages }) {
      const library = sitePackages.replace(/\/site-packages$/, "");
      mountFiles(fs as unknown as EmscriptenFS, library, files);
    },
    ...config,
  });
}

export interface Host {
  emit(output: Output): void;
  /** Absent where Python cannot pause for an answer. */
  ask?(prompt: string): Promise<string>;
}

const KERNEL = `
from pyodide.ffi import run_sync
from whichclass_kernel.kernel import Kernel

Kernel(emit, (lambda prompt: run_sync(ask(prompt))) if ask else None).handle
`;

export function startKernel(pyodide: PyodideAPI, host: Host): (job: Job) => Promise<unknown> {
  const emit = (kind: Output["kind"], content: string) => host.emit({ kind, content });
  const globals = pyodide.toPy({ emit, ask: host.ask ?? false });
  const handle = pyodide.runPython(KERNEL, { globals });
  return async (job) => {
    const request = JSON.stringify(job);
    return JSON.parse(host.ask ? await handle.callPromising(request) : handle(request));
  };
}
