// The only code in the browser that touches Pyodide. It does one job at a time.
import { startKernel, startPyodide } from "./interpreter";
import { openPacks } from "./packs";
import type { Failure, FromWorker, Job, Manifest, ToWorker } from "./protocol";
import { WorkingFolder } from "./working-folder";

const send = (message: FromWorker) => postMessage(message);
const delivered = new Map<string, Uint8Array>();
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

async function start(manifest: Manifest, folder: string): Promise<void> {
  const files = await openPacks((name) => {
    const [file, size] = manifest.packs[name];
    const bytes = delivered.get(name) ?? fetchNow(folder + file, size);
    delivered.delete(name);
    return bytes;
  });
  const read = (path: string) => files.read(path) as Uint8Array<ArrayBuffer>;
  const address = (path: string, type: string) =>
    URL.createObjectURL(new Blob([read(path)], { type }));

  if (!WebAssembly.validate(read("pyodide.asm.wasm"))) return fail("unsupported", "WebAssembly");
  const wasm = address("pyodide.asm.wasm", "application/wasm");
  const script = address("pyodide.asm.mjs", "text/javascript");
  const pyodide = await startPyodide(files, {
    indexURL: `${wasm}#`, // Pyodide appends a file name, which the "#" makes harmless
    createPyodideModule: (await import(script)).default,
  });
  for (const url of [wasm, script]) URL.revokeObjectURL(url);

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

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "pack") return void delivered.set(data.name, data.bytes);
  if (data.type === "answer") return answer(data.text);
  try {
    const work =
      data.type === "start"
        ? start(data.manifest, data.folder)
        : workingFolder.during(data.files ?? [], Boolean(data.keepsFiles), () => handle(data.job));
    send({ type: "done", value: await work });
  } catch (error) {
    fail("crash", error);
  }
});

// A fatal error inside a paused call surfaces here, not where the call was awaited.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fail("crash", event.reason);
});
