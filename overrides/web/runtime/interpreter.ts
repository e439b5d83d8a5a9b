// Starts Pyodide and the kernel, in the same way in the worker and under Node.
import { loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import { type Emscripten, setAsideSettledSymbols, skipPackageInventory } from "./emscripten";
import { type EmscriptenFS, type FileSource, mountFiles } from "./file-system";
import type { Job, Output } from "./protocol";

// The standard library comes from `files`, so Pyodide gets an empty zip file. Under Node it
// treats an address as a path unless "://" occurs in it.
const EMPTY_ZIP = "data:application/zip;base64,UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==#://";
export const LIBRARY = `/lib/python${info.python.replace(/\.\d+$/, "")}`;

/** Where Python's files, its WebAssembly and its script come from. */
export interface Installation {
  files: FileSource;
  indexURL: string;
  script: string;
  /** Python does not start, and reads no file, before this. */
  ready?: Promise<void>;
}

export async function startPyodide(
  { files, indexURL, script, ready }: Installation,
  config: PyodideConfig = {},
  beforePython?: (module: Emscripten) => void,
): Promise<PyodideAPI> {
  const create = (await import(script)).default;
  let module: Emscripten;
  const read = (path: string) => {
    if (path.endsWith(".so")) setAsideSettledSymbols(module);
    return files.read(path);
  };
  // An error thrown inside Emscripten's start-up would otherwise leave this waiting for ever.
  return new Promise((resolve, reject) => {
    loadPyodide({
      indexURL,
      stdLibURL: EMPTY_ZIP,
      lockFileContents: JSON.stringify({ info, packages: {} }),
      packageBaseUrl: "unused/",
      createPyodideModule(settings) {
        module = settings as unknown as Emscripten; // Emscripten fills this object in
        skipPackageInventory(module);
        const onRuntimeInitialized = () => {
          try {
            beforePython?.(module);
          } catch (error) {
            reject(error);
          }
        };
        return create(Object.assign(settings, { onRuntimeInitialized }));
      },
      async fsInit(fs) {
        mountFiles(fs as unknown as EmscriptenFS, LIBRARY, { ...files, read });
        await ready;
      },
      ...config,
    }).then(resolve, reject);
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
