// Shows a glossary term's definition on hover, on focus, and on a first tap.
import { onEachPage } from "../site";
import { element } from "./dom";

const MARGIN = 8;
const GRACE_MS = 200; // for the pointer to cross from the term to its tooltip

let open: { link: HTMLAnchorElement; tip: HTMLElement; title: string } | undefined;
let closing = 0;
let tapped: HTMLAnchorElement | null = null;

const termAt = ({ target }: Event): HTMLAnchorElement | null =>
  target instanceof Element ? target.closest("a.wc-term") : null;
const inTip = ({ target }: Event): boolean =>
  target instanceof Node && !!open?.tip.contains(target);

function show(link: HTMLAnchorElement): void {
  clearTimeout(closing);
  if (open?.link === link) return;
  hide();
  const { title, dataset } = link;
  const tip = element(
    "div",
    { id: "wc-tooltip", className: "md-typeset", role: "tooltip" },
    element("strong", {}, dataset.name ?? ""),
    element("p", {}, title),
    element("p", { className: "wc-example" }, dataset.example ?? ""),
  );
  // A keyboard or a mouse follows the term's own link. A finger needs one to aim at.
  if (tapped)
    tip.append(element("a", { href: link.href, target: link.target }, "Open in the glossary"));
  link.removeAttribute("title");
  link.setAttribute("aria-describedby", tip.id);
  (link.closest("main") ?? document.body).append(tip);
  open = { link, tip, title };
  place();
}

function hide(): void {
  if (!open) return;
  open.link.title = open.title;
  open.link.removeAttribute("aria-describedby");
  open.tip.remove();
  open = undefined;
}

function place(): void {
  if (!open) return;
  const { link, tip } = open;
  const term = link.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  if (term.bottom <= 0 || term.top > clientHeight) {
    tip.style.top = "100vh";
    return;
  }
  const { width, height } = tip.getBoundingClientRect();
  const within = (start: number, room: number) => Math.max(MARGIN, Math.min(start, room - MARGIN));
  const fitsBelow = term.bottom + height + 2 * MARGIN <= clientHeight;
  const top = fitsBelow ? term.bottom + MARGIN : term.top - height - MARGIN;
  tip.style.left = `${within(term.left, clientWidth - width)}px`;
  tip.style.top = `${within(top, clientHeight - height)}px`;
}

addEventListener("pointerover", (event) => {
  if (event.pointerType === "touch") return;
  const link = termAt(event);
  clearTimeout(closing);
  if (link) show(link);
  else if (open && !inTip(event) && open.link !== document.activeElement) {
    closing = window.setTimeout(hide, GRACE_MS);
  }
});

addEventListener("pointerdown", (event) => {
  const link = termAt(event);
  tapped = event.pointerType === "touch" && link !== open?.link ? link : null;
  if (!link && !inTip(event)) hide();
});

// Captured, to come before instant navigation.
addEventListener(
  "click",
  (event) => {
    if (tapped && tapped === termAt(event)) {
      event.preventDefault();
      event.stopPropagation();
      show(tapped);
    }
    tapped = null;
  },
  { capture: true },
);

addEventListener("focusin", (event) => {
  const link = termAt(event);
  if (link) show(link);
  else if (!inTip(event)) hide();
});

addEventListener("keydown", ({ key }) => key === "Escape" && hide());
addEventListener("scroll", place, { capture: true, passive: true });
addEventListener("resize", place);
onEachPage(hide);
