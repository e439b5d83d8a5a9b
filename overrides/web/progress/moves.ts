// Work follows a page that has moved.
import { currentPage } from "../site";
import { read, writeAll } from "./storage";
import { allWork, keyOf } from "./store";

const moves = () => new Map<string, string>(Object.entries(JSON.parse(currentPage().moves)));

export function currentAddress(page: string): string {
  return moves().get(page) ?? page;
}

export function adoptMovedWork(): void {
  const moved = moves();
  for (const { page, id } of moved.size ? allWork() : []) {
    if (!moved.has(page)) continue;
    const [from, to] = [keyOf(page, id), keyOf(currentAddress(page), id)];
    // Work already done at the new address stays, and the older stays where the report finds it.
    if (read(to) === null) writeAll({ [from]: null, [to]: read(from) });
  }
}
