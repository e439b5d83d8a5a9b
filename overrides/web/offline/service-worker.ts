// Keeps what the student has used, so that it works offline.
//
// A page names its scripts, figures and runtime by their content, so it can never be paired with
// another build's. Pages come from the network when there is one. A copy is kept only if it belongs
// to this worker's build, and a new worker takes over only once it has replaced every copy.
import { Route, Router } from "workbox-routing";
import { CacheFirst, NetworkFirst } from "workbox-strategies";
import type { OfflineStatus, SiteFile } from "./protocol";

/** Put in front of this script by whichclass_site/offline.py. */
declare const SITE: { build: string; files: SiteFile[] };

interface Extendable extends MessageEvent {
  waitUntil(work: Promise<unknown>): void;
}

const worker = self as unknown as {
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: Extendable) => void): void;
};

const root = new URL("./", location.href);
// Sites of one owner share an origin. The space ends the path, which may begin another site's.
const PREFIX = `whichclass ${root.pathname} `;
const [ASSETS, PAGES] = [`${PREFIX}assets`, `${PREFIX}pages ${SITE.build}`];
const KEEP_ALL = `${root}keep-all`;
const files = new Map(SITE.files.map((file) => [new URL(file[0], root).href, file]));

const addressOf = (url: string) => url.replace(/(index\.html)?([?#].*)?$/, "");
const withoutHash = (url: string) => url.replace(/[-.]\w{8,16}(?=(\.min)?\.\w+$)/, "");
const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

async function keptIn(names: string[]): Promise<Set<string>> {
  const keys = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  return new Set(keys.flat().map((request) => request.url));
}

async function isOfThisBuild(url: string, response: Response): Promise<boolean> {
  const [, bytes, revision] = files.get(addressOf(url)) ?? [];
  const body = await response.clone().arrayBuffer();
  if (!revision) return response.ok && body.byteLength === bytes;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  return [...digest]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .startsWith(revision);
}

const plugins = [
  {
    cacheKeyWillBeUsed: async ({ request }: { request: Request }) => addressOf(request.url),
    cacheWillUpdate: async ({ request, response }: { request: Request; response: Response }) =>
      (await isOfThisBuild(request.url, response).catch(() => false)) ? response : null,
  },
];
const matchOptions = { ignoreVary: true };
const assets = new CacheFirst({ cacheName: ASSETS, plugins, matchOptions });
const pages = new NetworkFirst({
  cacheName: PAGES,
  matchOptions,
  networkTimeoutSeconds: 8,
  plugins: [
    ...plugins,
    // GitHub Pages lets a browser reuse a page for ten minutes without asking.
    { requestWillFetch: async ({ request }) => new Request(request.url, { cache: "no-cache" }) },
    {
      handlerDidError: async ({ request }) =>
        request.mode === "navigate" ? notKeptPage() : Response.error(),
    },
  ],
});

function notKeptPage(): Response {
  const html = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
    <meta name="color-scheme" content="light dark"><title>Offline</title>
    <main style="font:1.1rem/1.5 system-ui;max-width:30rem;margin:4rem auto;padding:1rem">
    <h1>You are offline</h1><p>This page has not been saved on this device. Go back to a page
    that you have visited, or try again when you are online.</main>`;
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html" } });
}

const router = new Router();
const revisionOf = ({ url }: { url: URL }) => files.get(addressOf(url.href))?.[2];
router.registerRoute(new Route((request) => revisionOf(request) === "", assets));
router.registerRoute(new Route(revisionOf, pages));
router.addFetchListener();
router.addCacheListener();

/** Fetches this build's version of everything that an earlier build had kept. */
async function replaceKeptFiles(): Promise<void> {
  const [before, now] = await Promise.all([ownCaches().then(keptIn), keptIn([ASSETS, PAGES])]);
  const wanted = new Set(
    [...before].filter((url) => !now.has(url) || !files.has(url)).map(withoutHash),
  );
  for (const [url, [, , revision]] of files) {
    if (now.has(url) || !(before.has(KEEP_ALL) || wanted.has(withoutHash(url)))) continue;
    const response = await fetch(url, { cache: revision ? "no-cache" : "default" });
    if (!(await isOfThisBuild(url, response))) throw new Error(`${url} is of another build`);
    await (await caches.open(revision ? PAGES : ASSETS)).put(url, response);
  }
}

async function dropOtherBuilds(): Promise<void> {
  for (const name of await ownCaches()) {
    if (name !== ASSETS && name !== PAGES) await caches.delete(name);
  }
  const cache = await caches.open(ASSETS);
  for (const url of await keptIn([ASSETS])) {
    if (!files.has(url) && url !== KEEP_ALL) await cache.delete(url);
  }
}

async function answer({ data, ports }: MessageEvent): Promise<void> {
  if (data === "keep-all") await (await caches.open(ASSETS)).put(KEEP_ALL, new Response());
  const kept = await keptIn([ASSETS, PAGES]);
  const status: OfflineStatus = {
    totalBytes: SITE.files.reduce((total, [, bytes]) => total + bytes, 0),
    missing: [...files].filter(([url]) => !kept.has(url)).map(([, file]) => file),
  };
  ports[0].postMessage(status);
}

worker.addEventListener("install", (event) => {
  event.waitUntil(replaceKeptFiles().then(() => worker.skipWaiting()));
});
worker.addEventListener("activate", (event) => {
  event.waitUntil(dropOtherBuilds().then(() => worker.clients.claim()));
});
worker.addEventListener("message", (event) => {
  if (typeof event.data === "string") event.waitUntil(answer(event));
});
