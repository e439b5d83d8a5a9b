// The insides of Pyodide and its dynamic linker that the runtime reaches into. They are no public
// API: tests/runtime/test_same_as_stock.py shows whether a new Pyodide still suits this code.

interface Library {
  name: string;
}

export interface Emscripten {
  API: { package_loader?: object };
  GOT: Record<string, { value: number }>;
  LDSO: {
    loadedLibsByName: Record<string, Library>;
    loadedLibsByHandle: Record<string, Library>;
  };
  HEAP8: Int8Array;
  wasmTable: WebAssembly.Table;
  loadDynamicLibrary(path: string, flags: object, scope: object): void;
  growMemory(bytes: number): void;
  getMemory(bytes: number): number;
}

/** After loading any library, the linker goes through every symbol that it has ever met, which
 * costs a fifth of `import pandas`. Settled ones move to a prototype: still found, not listed. */
export function setAsideSettledSymbols({ GOT }: Emscripten): void {
  if (Object.getPrototypeOf(GOT) === Object.prototype) Object.setPrototypeOf(GOT, {});
  const settled = Object.getPrototypeOf(GOT);
  for (const [name, entry] of Object.entries(GOT)) {
    if (entry.value === -1) continue;
    settled[name] = entry;
    delete GOT[name];
  }
}

/** Pyodide starts by reading every package's metadata, for an installer that this site lacks. */
export function skipPackageInventory({ API }: Emscripten): void {
  let loader: object | undefined;
  Object.defineProperty(API, "package_loader", {
    get: () => loader,
    set(real: Record<string | symbol, unknown>) {
      loader = new Proxy(
        {},
        { get: (_, name) => (name === "init_loaded_packages" ? () => {} : real[name]) },
      );
    },
  });
}
