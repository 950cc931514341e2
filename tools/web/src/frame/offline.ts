import { find } from "./dom";

const CACHE_AFTER_MS = 4000; // so that fetching the rest does not hold up what the user wants now

/** Has the service worker fetch and keep the whole release. */
export function keepForOffline(): void {
  setTimeout(async () => {
    try {
      await navigator.serviceWorker.register("service-worker.js");
      await navigator.serviceWorker.ready;
      find("#offline").hidden = false;
    } catch {
      // Storage is blocked, or the host has no https. The page still works online.
    }
  }, CACHE_AFTER_MS);
}
