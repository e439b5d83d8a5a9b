// Runs some code on a folder of Python's files, and prints which files it read. Each module
// that it read (or each of `modules`) is compiled into the folder and listed as its bytecode.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { startPyodide } from "../runtime/interpreter";
import { installationAt } from "./installation";

const request: { pyodide: string; tree: string; code: string; modules: string[] | null } =
  JSON.parse(readFileSync(0, "utf8"));

const sizes: [string, number][] = [];
for (const path of readdirSync(request.tree, { recursive: true }) as string[]) {
  const stats = statSync(join(request.tree, path));
  if (stats.isFile()) sizes.push([path.replaceAll(sep, "/"), stats.size]);
}

const opened = new Map<string, Uint8Array>();
function read(path: string): Uint8Array {
  const bytes = opened.get(path) ?? readFileSync(join(request.tree, path));
  opened.set(path, bytes);
  return bytes;
}

const pyodide = await startPyodide(
  installationAt(request.pyodide, { sizes, read }),
  // A fixed seed makes the bytecode repeatable. Column positions would add a tenth to its size.
  {
    env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", MPLBACKEND: "agg" },
  },
);
pyodide.runPython(request.code);
const paths = request.modules ?? [...opened.keys()];

const compile = pyodide.runPython(`
import importlib.util, os, py_compile

def compile_module(path):
    source = f"{os.path.dirname(os.__file__)}/{path}"
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH  # so the source is never fetched
    py_compile.compile(source, "/tmp/out.pyc", doraise=True, invalidation_mode=unchecked)
    return importlib.util.cache_from_source(path)

compile_module
`);

function asBytecode(path: string): string {
  const compiled: string = compile(path);
  if (opened.has(compiled)) return path; // read as well as its bytecode, so it is needed as text
  mkdirSync(dirname(join(request.tree, compiled)), { recursive: true });
  writeFileSync(join(request.tree, compiled), pyodide.FS.readFile("/tmp/out.pyc"));
  return compiled;
}

console.log(JSON.stringify(paths.map((path) => (path.endsWith(".py") ? asBytecode(path) : path))));
