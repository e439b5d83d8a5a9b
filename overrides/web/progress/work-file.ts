// The exported file: how it is written, and the checks that one must pass to be imported.
import { ANSWERS, type Entry, KINDS, keyOf, type Work } from "./store";

const FORMAT = "whichclass-work";
const VERSION = 1;
export const MOST_MEGABYTES = 20;
const MOST_ITEMS = 10_000;
const DEEPEST_STATE = 20;
const LATEST_TIME = Date.UTC(9999, 0);

/** Its message tells the student why. */
export class Refusal extends Error {}

type Test = (value: unknown) => boolean;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isText: Test = (value) => typeof value === "string";
const isFlag: Test = (value) => typeof value === "boolean";
const isTime: Test = (value) => typeof value === "number" && value >= 0 && value < LATEST_TIME;
const matches = (pattern: RegExp) => (value: unknown) => isText(value) && pattern.test(`${value}`);
const optional = (test: Test) => (value: unknown) => value === undefined || test(value);
const isShallow = (value: unknown, room = DEEPEST_STATE): boolean =>
  typeof value !== "object" ||
  (room > 0 && Object.values(value ?? {}).every((part) => isShallow(part, room - 1)));

const ANSWER = { at: isTime, correct: isFlag, sure: optional(isFlag) };

const ITEM: Record<keyof Work | "page" | "id", Test> = {
  page: matches(/^\S{0,500}$/),
  id: matches(/^.{1,200}$/),
  kind: (value) => KINDS.some((kind) => kind === value),
  version: isText,
  savedAt: isTime,
  done: optional(isFlag),
  code: optional(isText),
  result: optional(isText),
  answer: optional(isText),
  state: (value) => isShallow(value),
  answers: optional(
    (value) => Array.isArray(value) && value.every((answer) => !faultIn(answer, ANSWER)),
  ),
};

const FILE = {
  format: isText,
  version: (value: unknown) => value === VERSION,
  course: isText,
  exported: isText,
  items: Array.isArray,
};

const quoted = (value: unknown): string => `“${String(value).slice(0, 60)}”`;

function faultIn(value: unknown, tests: Record<string, Test>): string | undefined {
  if (!isObject(value)) return "is not a record";
  const extra = Object.keys(value).find((name) => !Object.hasOwn(tests, name));
  if (extra !== undefined) return `has an unknown field, ${quoted(extra)}`;
  const bad = Object.keys(tests).find((name) => !tests[name](value[name]));
  return bad && `has no valid ${quoted(bad)}`;
}

export function writeWorkFile(course: string, entries: Entry[]): string {
  const items = entries.map(({ page, id, work }) => ({ page, id, ...work }));
  const exported = new Date().toISOString();
  return JSON.stringify({ format: FORMAT, version: VERSION, course, exported, items }, null, 1);
}

export function readWorkFile(course: string, text: string): Entry[] {
  const foreign = "It is not a file of work exported from this course.";
  let file: unknown;
  try {
    file = JSON.parse(text);
  } catch {
    if (!text.trim()) throw new Refusal("The file is empty.");
    throw new Refusal(text.includes(FORMAT) ? "The file is damaged or cut short." : foreign);
  }
  if (!isObject(file) || file.format !== FORMAT) throw new Refusal(foreign);
  if (typeof file.version === "number" && file.version > VERSION) {
    throw new Refusal(
      `It comes from a newer version of the site (format ${file.version}, and this site reads ` +
        `format ${VERSION}). Reload this page and try again.`,
    );
  }
  const fault = faultIn(file, FILE);
  if (fault) throw new Refusal(`The file is damaged: it ${fault}.`);
  if (file.course !== course) {
    throw new Refusal(`It belongs to another course, ${quoted(file.course)}.`);
  }
  const items = file.items as unknown[];
  if (items.length > MOST_ITEMS) {
    throw new Refusal(`The file is too large: the limit is ${MOST_ITEMS} items.`);
  }
  const seen = new Set<string>();
  return items.map((item, index) => {
    const damaged = (why: string) => new Refusal(`The file is damaged: item ${index + 1} ${why}.`);
    const fault = faultIn(item, ITEM);
    if (fault) throw damaged(fault);
    const { page, id, ...work } = item as Work & { page: string; id: string };
    if ((work.kind === "answers") !== id.endsWith(ANSWERS)) throw damaged("is of the wrong kind");
    if (seen.has(keyOf(page, id))) throw damaged("repeats an earlier one");
    seen.add(keyOf(page, id));
    return { page, id, work };
  });
}
