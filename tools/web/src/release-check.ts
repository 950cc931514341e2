// With no service worker, a browser may show a cached page whose release has been deleted.
// This file's name never changes, so that such a page can still find it, and be reloaded.
const release = document.querySelector("script[type=module]")?.getAttribute("src") ?? "";
const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];

if (!navigator.serviceWorker?.controller && visit?.type !== "reload") {
  fetch(location.pathname, { cache: "no-cache" })
    .then(async (page) => page.ok && !(await page.text()).includes(release) && location.reload())
    .catch(() => {}); // offline
}

export {};
