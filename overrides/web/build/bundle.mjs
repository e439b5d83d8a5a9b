// Reads an output folder (as JSON) from standard input, and bundles everything into it.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join, parse } from "node:path";
import { build } from "esbuild";

const out = JSON.parse(readFileSync(0, "utf8"));
const common = { bundle: true, format: "esm", logLevel: "error", metafile: true };
const browser = {
  ...common,
  minify: true,
  target: "es2022",
  outdir: join(out, "public"),
  entryNames: "[name]-[hash]",
  external: ["node:*", "ws"],
};

function entriesOf({ metafile }, sources) {
  return Object.entries(metafile.outputs)
    .filter(([, output]) => sources.includes(output.entryPoint))
    .map(([path, output]) => [parse(output.entryPoint).name, basename(path)]);
}

// Every browser that runs the site reads woff2, so KaTeX's other font formats are left out.
const woff2Only = {
  name: "woff2-only",
  setup(bundler) {
    bundler.onLoad({ filter: /katex\.css$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(
        /, url\([^)]+\) format\("(woff|truetype)"\)/g,
        "",
      ),
      loader: "css",
    }));
  },
};

const workerSources = ["overrides/web/runtime/worker.ts"];
const worker = await build({ ...browser, entryPoints: workerSources });
const [[, workerFile]] = entriesOf(worker, workerSources);

const pageSources = ["overrides/web/main.ts", "overrides/web/styles/course.css"];
const page = await build({
  ...browser,
  entryPoints: pageSources,
  splitting: true,
  define: { WORKER_FILE: JSON.stringify(workerFile) },
  chunkNames: "[name]-[hash]",
  loader: { ".woff2": "file" },
  plugins: [woff2Only],
});

await build({
  ...common,
  entryPoints: ["maths", "run", "trace"].map((name) => `overrides/web/build/${name}.ts`),
  external: ["ws"],
  platform: "node",
  outdir: join(out, "tools"),
  outExtension: { ".js": ".mjs" },
});

const offline = await build({
  ...common,
  entryPoints: ["overrides/web/offline/service-worker.ts"],
  format: "iife",
  minify: true,
  outdir: out,
});

// What a page can ask for at once, instead of finding it script by script.
const { outputs } = page.metafile;
function withImports(path) {
  const imports = outputs[path].imports.filter(({ kind }) => kind === "import-statement");
  return [basename(path), ...imports.flatMap((each) => withImports(each.path))];
}
const scriptsOf = (source) => [
  ...new Set(withImports(Object.keys(outputs).find((path) => outputs[path].entryPoint === source))),
];
const preloads = {
  main: scriptsOf("overrides/web/main.ts"),
  cell: scriptsOf("overrides/web/widgets/cell.ts"),
};
writeFileSync(join(out, "preloads.json"), JSON.stringify(preloads));

// The npm packages that readers download, for the page of licences.
const packages = [page, worker, offline]
  .flatMap(({ metafile }) => Object.keys(metafile.inputs))
  .flatMap((path) => path.match(/node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
writeFileSync(join(out, "packages.json"), JSON.stringify([...new Set(packages)].sort()));

const entries = Object.fromEntries(entriesOf(page, pageSources));
writeFileSync(join(out, "entries.json"), JSON.stringify(entries));
console.log("null");
