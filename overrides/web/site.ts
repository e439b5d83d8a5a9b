// Where the site is, and which of its pages is open.

/** The site's root. Every bundle is published two folders below it. */
export const siteRoot = new URL("../../", import.meta.url);

export interface PageInfo {
  /** From the site's root, such as "labs/knn/". The home page is "". */
  url: string;
  title: string;
  /** Whether opening the page is reason enough to start Python. */
  warm: boolean;
  /** The manifest of the Python runtime, from the site's root. */
  runtime: string;
  /** The list of the course's pages, from the site's root. */
  outline: string;
  /** Names the course in exported work. */
  course: string;
  /** JSON: the present address of each page that has moved. */
  moves: string;
}

export function currentPage(): PageInfo {
  const data = document.getElementById("wc-page")?.dataset ?? {};
  const { url = "", title = "", runtime = "", outline = "", course = "", moves = "{}" } = data;
  return { url, title, runtime, outline, course, moves, warm: "warm" in data };
}

declare const document$: { subscribe(listener: () => void): void };

/** Calls `listener` for the open page, and again after each instant navigation. */
export function onEachPage(listener: () => void): void {
  document$.subscribe(listener);
}
