// Runs before the page's own scripts. All times are the page's, in milliseconds.
window.layoutShift = 0;
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) window.layoutShift += entry.value;
}).observe({ type: "layout-shift", buffered: true });

window.until = (condition) =>
  new Promise((resolve) => {
    const observer = new MutationObserver(check);
    function check() {
      const found = condition();
      if (!found) return;
      observer.disconnect();
      resolve(found);
    }
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    check();
  });

/** Presses Run on a cell (or Run all) as soon as it can, and waits for the live output. */
window.runCell = async (which) => {
  const cells = () => [...document.querySelectorAll("py-cell:not([data-namespace])")];
  const cell = () => cells().at(which === "all" ? -1 : which);
  const button = await window.until(() =>
    which === "all"
      ? document.querySelector(".wc-run-all:enabled")
      : cell()?.querySelector(".wc-run"),
  );
  const pressed = performance.now();
  button.click();
  await window.until(() => /done|error/.test(cell().dataset.state));
  if (cell().dataset.state === "error") throw new Error(cell().textContent);
  return { sinceNavigation: performance.now(), sincePress: performance.now() - pressed };
};
