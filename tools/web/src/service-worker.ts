// Keeps a whole release for use offline. Saves and programs are elsewhere, and it never touches them.
declare const self: ServiceWorkerGlobalScope;
/** Filled in by site/assemble.py. */
declare const RELEASE: { name: string; files: string[] };

const TIMEOUT_MS = 3000;
const HOME = self.registration.scope;
const PREFIX = `bitjack ${HOME} `; // other sites may share this host
const CACHE = PREFIX + RELEASE.name;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  try {
    const page = await fetch(HOME, { cache: "no-cache" });
    if (!(await page.clone().text()).includes(RELEASE.name)) throw new Error("another release");
    await cache.addAll(RELEASE.files);
    await cache.put(HOME, page);
  } catch (error) {
    if (!(await cache.match(HOME))) await caches.delete(CACHE);
    throw error;
  }
  await self.skipWaiting();
}

/** The release before this one stays, since an open tab may still be running it. */
async function activate(): Promise<void> {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(earlier.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The newest page if the host answers in time, and otherwise the one that was kept. */
async function page(): Promise<Response> {
  const fresh = fetch(HOME, { cache: "no-cache", signal: AbortSignal.timeout(TIMEOUT_MS) });
  const response = await fresh.catch(() => undefined);
  if (response?.ok && !response.redirected) return response;
  return (await caches.match(HOME, { cacheName: CACHE })) ?? fetch(HOME, { redirect: "manual" });
}

async function file(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (address === HOME || address === `${HOME}index.html`) event.respondWith(page());
  else if (address.startsWith(`${HOME}release-`)) event.respondWith(file(event.request));
});

export {};
