// Shows the pages of the manual that tools/bitjack/site/guides.py has made: as a tab, and in Make.
import { element, find } from "../frame/dom";
import { fetchOurs } from "../frame/fetching";
import type { Tab } from "../frame/tabs";
import type { Files, Values } from "../python/calls";

type Pages = Record<string, { title: string; address: string; html: string }>;

/** In one file, the lines `old` become `fresh`. */
export type Change = [file: string, old: string, fresh: string];

/** What a button under a block of code asks the editor to do. */
export type GuideAction =
  { program: Files } | { changes: Change[] } | { trial: Values; isBlackjack: boolean };

export class Guide {
  private article = element("article");
  private links: HTMLAnchorElement[];
  private shown = "";

  /** Its list of pages has those whose addresses begin with `listed`. */
  static async open(root: HTMLElement, listed: string): Promise<Guide> {
    return new Guide(root, listed, (await (await fetchOurs("guides.json")).json()) as Pages);
  }

  private constructor(
    root: HTMLElement,
    listed: string,
    private pages: Pages,
  ) {
    this.links = Object.values(pages)
      .filter(({ address }) => address.startsWith(listed))
      .map(({ title, address }) => element("a", { href: address }, title));
    root.append(element("p", { className: "row pages" }, ...this.links), this.article);
  }

  onAction(act: (action: GuideAction) => void): void {
    this.article.onclick = ({ target }) => {
      const action = (target as HTMLElement).dataset.action;
      if (action) act(JSON.parse(action) as GuideAction);
    };
  }

  show(name: string, anchor: string | null): void {
    const page = Object.hasOwn(this.pages, name) && this.pages[name];
    if (this.shown === `${name} ${anchor}`) return;
    this.shown = `${name} ${anchor}`;
    // eslint-disable-next-line no-restricted-properties -- our own manual, and nothing of the user's
    this.article.innerHTML = page ? page.html : "<p>Choose a page from the list.</p>";
    for (const link of this.links) link.ariaCurrent = link.hash.endsWith(name) ? "page" : null;
    for (const image of this.article.querySelectorAll("img")) {
      image.src = new URL(image.dataset.image ?? "", import.meta.url).href;
    }
    this.article.parentElement?.scrollTo(0, 0);
    const headings = [...this.article.querySelectorAll<HTMLElement>("[data-anchor]")];
    headings.find(({ dataset }) => dataset.anchor === anchor)?.scrollIntoView();
  }
}

export async function open(): Promise<Tab> {
  const guide = await Guide.open(find("#guide-tab .guide"), "#");
  find("#print").onclick = () => print();
  return { show: (_, part) => guide.show(part.get("page") ?? "play", part.get("at")) };
}
