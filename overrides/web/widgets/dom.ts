/** An element with the given properties and children. Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** `aria-disabled` switches it off without taking the keyboard's focus away. */
export function button(name: string, action: () => void, look = ""): HTMLButtonElement {
  const made = element("button", { type: "button", className: `wc-button ${look}` }, name);
  made.onclick = () => made.getAttribute("aria-disabled") === "true" || action();
  return made;
}

/** Hands a file to the browser to download. */
export function saveFile(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
