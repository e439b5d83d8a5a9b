// Starts the service worker, and keeps a tab from mixing two builds of the site.
import { onEachPage, siteRoot } from "../site";

const marker = () => document.getElementById("wc-page")?.dataset ?? {};

/** False under `mkdocs serve`, and where the browser gives no service workers. */
export const canWorkOffline = (): boolean => "offline" in marker() && "serviceWorker" in navigator;

let registering: Promise<ServiceWorker> | undefined;

/** This site's service worker, once it handles the page's requests. */
export function serviceWorker(): Promise<ServiceWorker> {
  const script = new URL("service-worker.js", siteRoot).href;
  const workers = navigator.serviceWorker;
  registering ??= workers.register(script).then(async () => {
    while (workers.controller?.scriptURL !== script) {
      await new Promise((changed) => workers.addEventListener("controllerchange", changed));
    }
    return workers.controller;
  });
  return registering.then((first) => workers.controller ?? first);
}

/** On a first visit, some files arrive before the service worker is there to see them. */
async function keepFirstVisit(): Promise<void> {
  const worker = await serviceWorker();
  new PerformanceObserver((list) => {
    const entries = list.getEntries() as PerformanceResourceTiming[];
    const urlsToCache = entries.filter((entry) => !entry.workerStart).map((entry) => entry.name);
    if (urlsToCache.length) worker.postMessage({ type: "CACHE_URLS", payload: { urlsToCache } });
  }).observe({ type: "resource", buffered: true });
  worker.postMessage({ type: "CACHE_URLS", payload: { urlsToCache: [location.href] } });
}

export function startOffline(): void {
  const { code } = marker();
  // Instant navigation keeps the scripts of the first page, which a later build may not suit.
  onEachPage(() => marker().code === code || !marker().code || location.reload());
  if (!canWorkOffline()) return;
  const isFirstVisit = !navigator.serviceWorker.controller;
  // Without a service worker, the site still works online.
  (isFirstVisit ? keepFirstVisit() : serviceWorker()).catch(() => {});
}
