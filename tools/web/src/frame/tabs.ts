// What a tab is, and what it can ask of the page around it.
import type { Choices } from "../python/calls";
import { find } from "./dom";

export interface Tab {
  /** Called when it comes into view, and whenever the address changes while it is in view. */
  show(choices: Choices, part: URLSearchParams): void;
  hide?(): void;
}

export const linkTo = (tab: string) => find<HTMLAnchorElement>(`nav a[href^="#${tab}"]`);

/** An address such as `#lab?rounds=100` names a tab, and then has a part that is the tab's own. */
export function readHash(): [tab: string, part: URLSearchParams] {
  const [, tab = "", part] = location.hash.match(/^#([^?]*)(.*)/) ?? [];
  return [tab, new URLSearchParams(part)];
}

/** Puts the present tab's settings in the address. With `push`, Back undoes it. */
export function setPart(part: URLSearchParams | Record<string, string>, { push = false } = {}) {
  const [tab] = readHash();
  const hash = `#${tab}?${new URLSearchParams(part)}`.replace(/\?$/, "");
  if (hash !== location.hash) history[push ? "pushState" : "replaceState"](null, "", hash);
  linkTo(tab).setAttribute("href", hash);
}

/** Says what the header's button gives, until the address next changes. */
export function setDownload(name: string, save: () => unknown): void {
  const button = find("#download");
  button.ariaLabel = button.title = `Download ${name}`;
  find("span", button).textContent = name;
  button.onclick = (event) => {
    event.preventDefault();
    save();
  };
}
