// Shows the tab that the address names, fetching its code when it is first wanted.
import { choiceEvents, choices, followAddress } from "./frame/choices";
import { find, toast } from "./frame/dom";
import { builder, downloadGame } from "./frame/download";
import { NO_DOWNLOAD } from "./frame/fetching";
import { keepForOffline } from "./frame/offline";
import { linkTo, readHash, setDownload, type Tab } from "./frame/tabs";
import * as play from "./play/play";

const TABS: Record<string, () => Promise<{ open(): Tab | Promise<Tab> }>> = {
  play: () => Promise.resolve(play),
  put: () => import("./put/put"),
  make: () => import("./make/make"),
  lab: () => import("./lab/lab"),
  guide: () => import("./guide/guide"),
};

const opened = new Map<string, Promise<Tab | undefined>>();
let shown: Tab | undefined;
let shownAddress = "";

function tabName(): string {
  const [name] = readHash();
  return Object.hasOwn(TABS, name) ? name : "play";
}

async function open(name: string): Promise<Tab | undefined> {
  const section = find(`#${name}-tab`);
  section.ariaBusy = "true"; // its buttons and fields are dead until its code arrives
  try {
    const module = await TABS[name]?.()
      .catch(() => Promise.reject(new Error(NO_DOWNLOAD)))
      .finally(() => (section.ariaBusy = null));
    return await module?.open();
  } catch (error) {
    toast.warn(error, ["Reload", () => location.reload()]);
    opened.delete(name);
  }
}

function navigate(): void {
  const name = tabName();
  if (find(`#${name}-tab`).hidden) scrollTo(0, 0);
  for (const other of Object.keys(TABS)) {
    find(`#${other}-tab`).hidden = other !== name;
    linkTo(other).ariaCurrent = other === name ? "page" : null;
  }
  if (location.hash.startsWith(`#${name}`)) linkTo(name).setAttribute("href", location.hash);
  if (!builder.isBusy) toast.clear();
  if (!opened.has(name)) opened.set(name, open(name));
  if (name !== "play") keepForOffline(); // Play waits for its first bet
  followAddress();
}

async function show(): Promise<void> {
  if (location.search !== shownAddress) builder.cancel();
  shownAddress = location.search;
  const [name, checked] = [tabName(), choices()];
  const [tab, chosen] = await Promise.all([opened.get(name), checked]);
  if (name !== tabName() || checked !== choices()) return; // a later call will do it
  if (tab !== shown) shown?.hide?.();
  shown = tab;
  setDownload(`${chosen.name}.hex`, downloadGame);
  tab?.show(chosen, readHash()[1]);
}

choiceEvents.addEventListener("change", () => void show());
addEventListener("popstate", navigate);
setDownload("the hex", downloadGame);
navigate();
