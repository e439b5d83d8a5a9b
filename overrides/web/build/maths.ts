// Typesets a batch of [TeX, is it a displayed formula] pairs for the build.
import { readFileSync } from "node:fs";
import katex from "katex";

function typeset([tex, displayMode]: [string, boolean]) {
  try {
    return { html: katex.renderToString(tex, { displayMode, strict: "ignore" }) };
  } catch (error) {
    return { error: (error as Error).message };
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(typeset)));
