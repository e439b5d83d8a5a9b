// A table that scrolls sideways needs a Tab stop, or a keyboard cannot reach its last columns.
const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

export function watchTables(): void {
  sizes.disconnect();
  // Material wraps the tables just after it announces the page.
  requestAnimationFrame(() => {
    for (const table of document.querySelectorAll(".md-typeset__scrollwrap")) sizes.observe(table);
  });
}
