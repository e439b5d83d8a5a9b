// The only code in the browser that touches Pyodide. It does one job at a time.
import { type Installation, startKernel, startPyodide } from "./interpreter";
import { free, openPacks, type Packs } from "./packs";
import type {
  Failure,
  FromWorker,
  Job,
  Manifest,
  Recipe,
  SavedSnapshot,
  Start,
  ToWorker,
} from "./protocol";
import { makeSnapshot, restoreSnapshot } from "./snapshot";
import { WorkingFolder } from "./working-folder";

const TIDY_AFTER_MS = 1000;
const send = (message: FromWorker) => postMessage(message);
const delivered = new Map<string, Uint8Array>();
let onDelivery = (): unknown => undefined;
let packs: Packs;
let tidying: ReturnType<typeof setTimeout>;
let handle: (job: Job) => Promise<unknown>;
let workingFolder: WorkingFolder;
let answer: (text: string) => void;

function fail(failure: Failure, detail: unknown): void {
  send({ type: "failed", failure, detail: String(detail) });
}

/** Python is waiting inside `import` or `open`, so this download cannot be asynchronous. */
function fetchNow(url: string, size: number): Uint8Array {
  send({ type: "fetching", active: true });
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.responseType = "arraybuffer";
    request.timeout = 120_000;
    request.send();
    if (request.response?.byteLength !== size) throw new Error(`${url}: ${request.status}`);
    return new Uint8Array(request.response);
  } catch (error) {
    fail("download", error); // even if Python carries on: a half-imported library is not safe
    throw error;
  } finally {
    send({ type: "fetching", active: false });
  }
}

async function install(manifest: Manifest, folder: string): Promise<Installation> {
  packs = await openPacks((name) => {
    const [file, size] = manifest.packs[name];
    const bytes = delivered.get(name) ?? fetchNow(folder + file, size);
    delivered.set(name, bytes);
    return bytes;
  });
  const address = (path: string, type: string) =>
    URL.createObjectURL(new Blob([packs.read(path) as Uint8Array<ArrayBuffer>], { type }));
  return {
    files: packs,
    // Pyodide appends a file name, which the "#" makes harmless.
    indexURL: `${address("pyodide.asm.wasm", "application/wasm")}#`,
    script: address("pyodide.asm.mjs", "text/javascript"),
  };
}

async function snapshotOf(
  manifest: Manifest,
  folder: string,
  recipe: Recipe,
): Promise<SavedSnapshot> {
  const { memory, links } = await makeSnapshot(await install(manifest, folder), recipe);
  return { memory: new Blob([memory]), links: JSON.stringify(links) };
}

function deliveryOf(names: string[]): Promise<void> {
  return new Promise((resolve) => {
    onDelivery = () => names.every((name) => delivered.has(name)) && resolve();
    onDelivery();
  });
}

async function start({ manifest, folder, packs: needed, snapshot: saved }: Start): Promise<void> {
  const reading = saved?.memory.arrayBuffer();
  const installation = { ...(await install(manifest, folder)), ready: deliveryOf(needed) };
  const restored = await reading
    ?.then((bytes) =>
      restoreSnapshot(installation, {
        memory: new Uint8Array(bytes),
        links: JSON.parse(saved?.links ?? ""),
      }),
    )
    .catch(() => undefined); // a snapshot is only a short cut
  reading?.then(free, () => {});
  // Pyodide would wait for ever on WebAssembly that the browser cannot compile.
  if (!restored && !WebAssembly.validate(packs.read("pyodide.asm.wasm") as BufferSource)) {
    return fail("unsupported", "WebAssembly");
  }
  const pyodide = restored ?? (await startPyodide(installation));

  const ask = (prompt: string) =>
    new Promise<string>((resolve) => {
      answer = resolve;
      send({ type: "input", prompt });
    });
  workingFolder = new WorkingFolder(pyodide.FS, send);
  handle = startKernel(pyodide, {
    emit: (output) => send({ type: "output", output }),
    ask: "Suspending" in WebAssembly ? ask : undefined,
  });
}

function perform(order: Exclude<ToWorker, { type: "pack" | "answer" }>): Promise<unknown> {
  if (order.type === "start") return start(order);
  if (order.type === "snapshot") return snapshotOf(order.manifest, order.folder, order.recipe);
  return workingFolder.during(order.files ?? [], Boolean(order.keepsFiles), () =>
    handle(order.job),
  );
}

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "pack") {
    delivered.set(data.name, data.bytes);
    return void onDelivery();
  }
  if (data.type === "answer") return answer(data.text);
  try {
    clearTimeout(tidying);
    send({ type: "done", value: await perform(data) });
    tidying = setTimeout(() => packs.release(), TIDY_AFTER_MS);
  } catch (error) {
    fail("crash", error);
  }
});

// A fatal error inside a paused call surfaces here, not where the call was awaited.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fail("crash", event.reason);
});
