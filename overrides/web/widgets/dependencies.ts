// Which cells does a cell need? Any use of a name may change its object (`model.fit(X, y)`),
// so cells that share a name are linked. Running one too many is slow, but never wrong.
// This reads words, not syntax, so it works before Python loads and on half-written code.

const EVERYDAY = new Set(
  `False None True and as assert break class continue def del elif else except finally for from
  if import in is lambda not or pass raise return try while with yield abs dict display enumerate
  float input int len list max min print range round sorted str sum zip`.split(/\s+/),
);
const COMMENT_LINE = /^\s*#.*$/gm;
const NAME = /(?<![\p{L}\p{N}_.])[\p{L}_][\p{L}\p{N}_]*/gu;
const DEFINITION =
  /^\s*(?:(?:import|from) .*|(?:def|class) \w+|for .*? in |\(?[^=(#\n]+\)?\s*=(?!=))/gm;

function namesIn(code: string): string[] {
  const names = code.replace(COMMENT_LINE, "").match(NAME) ?? [];
  return names.filter((name) => !EVERYDAY.has(name));
}

/** The positions in `above` of the cells that `code` may depend on, in order. */
export function neededFrom(above: string[], code: string): number[] {
  const names = above.map(namesIn);
  const wanted = new Set(namesIn(code));
  // `from x import *` defines names that it does not spell out.
  const isLinked = (cell: number) =>
    /import \*/.test(above[cell]) || names[cell].some((name) => wanted.has(name));
  const needed = new Set<number>();
  for (let count = -1; count < needed.size; ) {
    count = needed.size;
    for (const cell of names.keys()) {
      if (needed.has(cell) || !isLinked(cell)) continue;
      needed.add(cell);
      for (const name of names[cell]) wanted.add(name);
    }
  }
  return [...needed].sort((a, b) => a - b);
}

/** Whether `code` uses a name that `earlier` sets, and so cannot be trusted if that failed. */
export function reliesOn(code: string, earlier: string): boolean {
  const defined = (text: string) => namesIn((text.match(DEFINITION) ?? []).join("\n"));
  const ownImports = namesIn((code.match(/^(?:import|from) .*/gm) ?? []).join("\n"));
  const used = new Set(namesIn(code));
  return defined(earlier).some((name) => used.has(name) && !ownImports.includes(name));
}
