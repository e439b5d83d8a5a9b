// What the build says about the course, in three files of rising size (see catalogue.py).
import { currentPage, siteRoot } from "../site";
import type { Work } from "./store";

export interface Outline {
  pages: { url: string; title: string; tasks: string[] }[];
  items: string;
  questions: string;
}

export interface Item {
  kind: Work["kind"];
  id: string;
  version: string;
  title: string;
  /** Whether it can be asked away from its page. */
  asked: boolean;
  code?: string;
}

export const addressOf = (url: string): string => new URL(url, siteRoot).href;

const fetched = new Map<string, Promise<unknown>>();

function load<Value>(url: string): Promise<Value> {
  if (!fetched.has(url)) {
    const value = fetch(addressOf(url)).then((response) => response.json());
    value.catch(() => fetched.delete(url));
    fetched.set(url, value);
  }
  return fetched.get(url) as Promise<Value>;
}

export const loadOutline = (): Promise<Outline> => load(currentPage().outline);

/** By page. */
export const loadItems = async (): Promise<Map<string, Item[]>> =>
  new Map(Object.entries(await load<Record<string, Item[]>>((await loadOutline()).items)));

/** HTML by "page#id". */
export const loadQuestions = async (): Promise<Record<string, string>> =>
  load((await loadOutline()).questions);
