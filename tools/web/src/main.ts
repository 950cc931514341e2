// Sets the page up, and shows the tab that the address names.
import { find, Status } from "./frame/dom";
import { fetchOurs, NO_DOWNLOAD } from "./frame/fetching";
import { Form } from "./put/form";
import type { Make } from "./make/make";
import { Play } from "./play/play";
import type { Sources } from "./make/projects";
import { setUpPut } from "./put/put";

const TABS = ["play", "put", "make"];
const CACHE_AFTER_MS = 4000; // so that fetching the rest does not hold up the first bet

const form = new Form();
const play = new Play(form);
const makeStatus = new Status(find("#make-loading"));
let make: Promise<Make | undefined> | undefined;
setUpPut(form);

async function loadMake(): Promise<Make | undefined> {
  makeStatus.progress("Fetching the editor");
  const sources = fetchOurs("sources.json").then((reply) => reply.json() as Promise<Sources>);
  const loaded = await Promise.all([import("./make/make"), sources]).catch(() => undefined);
  if (!loaded) {
    makeStatus.warn(NO_DOWNLOAD, ["Reload", () => location.reload()]);
    return undefined;
  }
  makeStatus.clear();
  return new loaded[0].Make(form, loaded[1]);
}

function showTab(): void {
  const tab = TABS.find((name) => location.hash === `#${name}`) ?? "play";
  for (const name of TABS) {
    find(`#${name}-tab`).hidden = name !== tab;
    find(`nav a[href="#${name}"]`).ariaCurrent = name === tab ? "page" : null;
  }
  if (tab === "play") play.show();
  else keepForOffline();
  if (tab === "make") make ??= loadMake();
  play.simulator.wake();
  void make?.then((loaded) => loaded?.simulator.wake());
}

function keepForOffline(): void {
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

play.simulator.onSettled = keepForOffline;
form.onChange = showTab;
addEventListener("hashchange", () => {
  showTab();
  scrollTo(0, 0);
});
showTab();
