import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { FileSource } from "../runtime/file-system";

/** Under Node, the interpreter comes straight from Pyodide's npm package. */
export function installationAt(pyodide: string, files: FileSource) {
  return { files, indexURL: pyodide, script: pathToFileURL(join(pyodide, "pyodide.asm.mjs")).href };
}
