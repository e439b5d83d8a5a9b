// What the student has chosen in the playground, and what Python says about it.
import { type Json, loadWork, saveWork } from "../progress/store";

export const PAGE = "playground/";

export type Options = Record<string, Json>;
export type Source = { name: string; course: boolean; options: Options };

export type Choices = {
  data: Source | null;
  scoring: Source | null;
  target: string;
  positive: string;
  model: string;
  /** Only the boxes that the student has changed. */
  ticked: [name: string, isTicked: boolean][];
  asCategories: string[];
};

export interface Column {
  name: string;
  kind: "number" | "category" | "text" | "date";
  missing: number;
  first: (string | null)[];
  /** Empty if it cannot be the target. */
  classes: { label: string; rows: number }[];
  positive: string;
  usable: boolean;
  /** Why it starts unticked. */
  doubt: string;
}

export interface Problem {
  problem?: string;
  fixes?: Record<string, Options>;
}

export interface Description extends Problem {
  sheets?: string[];
  rows?: number;
  notices?: string[];
  columns?: Column[];
}

export interface Plan extends Problem {
  cells?: { title: string; code: string }[];
  notes?: string[];
}

/** Saved work may come from an imported file, so nothing about its shape is taken on trust. */
export const asRecord = (value: unknown): Options =>
  value && typeof value === "object" && !Array.isArray(value) ? (value as Options) : {};
export const asList = (value: unknown): Json[] => (Array.isArray(value) ? value : []);
export const asText = (value: unknown): string => (typeof value === "string" ? value : "");

function asSource(value: Json): Source | null {
  const { name, course, options } = asRecord(value);
  return asText(name) ? { name: asText(name), course: !!course, options: asRecord(options) } : null;
}

export function loadChoices(): Choices {
  const saved = asRecord(loadWork(PAGE, "choices")?.state);
  return {
    data: asSource(saved.data),
    scoring: asSource(saved.scoring),
    target: asText(saved.target),
    positive: asText(saved.positive),
    model: asText(saved.model) || "naive-bayes",
    ticked: asList(saved.ticked).map((pair) => [asText(asList(pair)[0]), !!asList(pair)[1]]),
    asCategories: asList(saved.asCategories).map(asText),
  };
}

export function saveChoices(choices: Choices): void {
  saveWork(PAGE, "choices", { kind: "page", state: choices });
}

export function featuresOf({ ticked, target }: Choices, columns: Column[]): string[] {
  const changed = new Map(ticked);
  return columns
    .filter(({ name, usable, doubt }) => usable && name !== target && (changed.get(name) ?? !doubt))
    .map(({ name }) => name);
}

/** As `TableError.fixes` asks: a list extends the one already given. Another sheet starts anew. */
export function withFix(source: Source, fix: Options): Source {
  const options = "sheet" in fix ? {} : { ...source.options };
  for (const [name, value] of Object.entries(fix)) {
    options[name] = Array.isArray(value) ? [...asList(options[name]), ...value] : value;
  }
  return { ...source, options };
}
