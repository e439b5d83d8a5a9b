// Where the site is, and which of its pages is open.

/** The site's root. Every bundle is published two folders below it. */
export const siteRoot = new URL("../../", import.meta.url);

export interface PageInfo {
  /** From the site's root, such as "labs/knn/". The home page is "". */
  url: string;
  title: string;
  /** Whether opening the page is reason enough to start Python. */
  warm: boolean;
}

export function currentPage(): PageInfo {
  const { url = "", title = "", warm } = document.getElementById("wc-page")?.dataset ?? {};
  return { url, title, warm: warm !== undefined };
}

declare const document$: { subscribe(listener: () => void): void };

/** Calls `listener` for the open page, and again after each instant navigation. */
export function onEachPage(listener: () => void): void {
  document$.subscribe(listener);
}
