// Python's memory just after the libraries are imported, so that a later start can skip that work.
//
// Pyodide's own snapshots leave out compiled libraries, whose code lives outside that memory. So
// those are linked before Python starts, in one order, both when a snapshot is made and when it is
// restored. That puts them at the same addresses, which is checked.
import type { PyodideAPI } from "pyodide";
import type { Emscripten } from "./emscripten";
import { type Installation, LIBRARY, startPyodide } from "./interpreter";
import type { Recipe } from "./protocol";

export interface Snapshot {
  memory: Uint8Array<ArrayBuffer>;
  links: {
    libraries: string[];
    /** The next free address and table slot, once the libraries are linked. */
    layout: string;
    /** What `dlopen` handed out during the imports. */
    handles: [handle: string, library: string][];
  };
}

const IMPORT = `
from whichclass_kernel.kernel import Kernel
Kernel(print).preload(code)
`;
// Or else every visit would draw the same "random" numbers.
const RESEED = `
import numpy.random, random
random.seed(), numpy.random.seed()
`;

/** The libraries' constructors need a running Python, so they are handed back instead of run. */
function link(module: Emscripten, libraries: string[]) {
  const constructors: (() => void)[] = [];
  const { Instance } = WebAssembly;
  WebAssembly.Instance = new Proxy(Instance, {
    construct(_, [compiled, imports]) {
      const { __wasm_call_ctors: construct, ...exports } = new Instance(compiled, imports).exports;
      if (construct) constructors.push(construct as () => void);
      return { exports };
    },
  });
  try {
    for (const path of libraries) module.loadDynamicLibrary(`${LIBRARY}/${path}`, {}, {});
  } finally {
    WebAssembly.Instance = Instance;
  }
  return { constructors, layout: `${module.getMemory(1 << 16)} ${module.wasmTable.length}` };
}

export async function makeSnapshot(
  installation: Installation,
  { libraries, code }: Recipe,
): Promise<Snapshot> {
  let module!: Emscripten;
  let linked!: ReturnType<typeof link>;
  let slot = 0;
  const pyodide = await startPyodide(installation, { _makeSnapshot: true }, (started) => {
    module = started;
    linked = link(module, libraries);
    slot = module.wasmTable.length;
  });
  for (const construct of linked.constructors) construct();
  pyodide.runPython(IMPORT, { globals: pyodide.toPy({ code }) });

  const { loadedLibsByName, loadedLibsByHandle } = module.LDSO;
  for (; slot < module.wasmTable.length; slot++) {
    if (module.wasmTable.get(slot)) throw new Error("The imports made a function outside memory");
  }
  if (Object.keys(loadedLibsByName).length !== libraries.length + 1) {
    throw new Error("The imports loaded a library that was not linked first");
  }
  const handles = Object.entries(loadedLibsByHandle).map(([handle, { name }]) => [handle, name]);
  return {
    memory: pyodide.makeMemorySnapshot() as Snapshot["memory"],
    links: { libraries, layout: linked.layout, handles: handles as [string, string][] },
  };
}

export async function restoreSnapshot(
  installation: Installation,
  { memory, links }: Snapshot,
): Promise<PyodideAPI> {
  const pyodide = await startPyodide(installation, { _loadSnapshot: memory }, (module) => {
    if (link(module, links.libraries).layout !== links.layout)
      throw new Error("The layout has changed");
    const { loadedLibsByName, loadedLibsByHandle } = module.LDSO;
    for (const [handle, name] of links.handles) loadedLibsByHandle[handle] = loadedLibsByName[name];
    if (module.HEAP8.length < memory.length) module.growMemory(memory.length);
  });
  pyodide.runPython(RESEED, { globals: pyodide.toPy({}) });
  return pyodide;
}
