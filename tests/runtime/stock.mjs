// Runs snippets on Pyodide as its makers ship it, and prints what each printed.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const { wheels, snippets } = JSON.parse(readFileSync(0, "utf8"));
let lines = [];
const pyodide = await loadPyodide({
  env: { MPLBACKEND: "agg" },
  stdout: (line) => lines.push(line),
});
await pyodide.loadPackage(wheels, { messageCallback() {} });
const printed = snippets.map((code) => {
  lines = [];
  pyodide.runPython(code, { globals: pyodide.toPy({ __name__: "__main__" }) });
  return lines.join("\n");
});
console.log(JSON.stringify(printed));
