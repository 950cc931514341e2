// Shows an experiment's results, and makes a picture of them.
import { element, find } from "../frame/dom";
import { draw, erase } from "./plots";
import type { Cell, ChartCell, Grid, View } from "./view";

const [plots, grid] = [find("#lab-plots"), find("#lab-grid")];
const LINE_PX = 24;
const CELL_PX = 40;

let shownGrid: string | undefined;

export function showResults(view: View | undefined, onCell: (cell: ChartCell) => void): void {
  find("#lab-title").textContent = view?.title.join("\n") ?? "";
  showPlots(view);
  showGrid(view?.grid, onCell);
  const report = (view?.report ?? []).map((part) =>
    typeof part === "string"
      ? element("p", {}, part)
      : element("div", { tabIndex: 0 }, table(...part)),
  );
  find("#lab-report").replaceChildren(...report, element("pre", {}, view?.printed ?? ""));
}

function table(headings: Cell[], rows: (Cell | Node)[][]): HTMLTableElement {
  const contents = (cell: Cell | Node) => (cell instanceof Node ? cell : String(cell ?? ""));
  const row = ([name = "", ...cells]: (Cell | Node)[]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, contents(name)),
      ...cells.map((cell) => element("td", {}, contents(cell))),
    );
  const top = headings.map((heading) => element("th", { scope: "col" }, contents(heading)));
  const head = top.length ? element("thead", {}, element("tr", {}, ...top)) : "";
  return element("table", {}, head, element("tbody", {}, ...rows.map(row)));
}

/** The boxes last from step to step, so that an open table stays open. */
function showPlots(view?: View): void {
  for (const box of [...plots.children].slice(view?.plots.length)) {
    erase(find("canvas", box));
    box.remove();
  }
  while (plots.children.length < (view?.plots.length ?? 0)) {
    const summary = element("summary", { className: "note" }, "This plot as a table");
    const canvas = element("div", {}, element("canvas", { role: "img" }));
    plots.append(element("div", {}, canvas, element("details", {}, summary, element("table"))));
  }
  view?.plots.forEach((plot, at) => {
    const [box, [headings = [], ...rows]] = [plots.children[at], plot.table];
    const canvas = find<HTMLCanvasElement>("canvas", box);
    const bars = plot.bars.map(({ name, words }) => `${name}: ${words}.`);
    canvas.ariaLabel = [`${plot.title}. ${plot.measure}.`, ...bars].join(" ");
    find("table", box).replaceWith(table(headings, rows));
    draw(canvas, plot);
  });
}

function showGrid(chart: Grid | undefined, onCell: (cell: ChartCell) => void): void {
  // A click is lost if its button is replaced between the press and the release.
  if (JSON.stringify(chart) === shownGrid) return;
  shownGrid = JSON.stringify(chart);
  const focused = grid.querySelector<HTMLButtonElement>(":focus")?.name;
  if (!chart) return grid.replaceChildren();
  const button = (cell: ChartCell) => {
    const { name, move, words, marked } = cell;
    const about = { name, title: `${name}: ${words}`, className: marked ? "marked" : "" };
    const made = element(
      "button",
      { ...about, ariaLabel: about.title + (marked ? ", boxed" : "") },
      move,
    );
    made.style.background = cell.colour;
    made.onclick = () => onCell(cell);
    return made;
  };
  const tables = Object.entries(Object.groupBy(chart.rows, (row) => row.kind)).map(
    ([kind, rows = []]) =>
      table(
        [kind, ...chart.ups],
        rows.map((row) => [row.name.replace(kind, ""), ...row.cells.map(button)]),
      ),
  );
  const key = "The dealer's card is on top. H hit, S stand, D double, P split, R surrender.";
  grid.replaceChildren(...tables, element("p", { className: "note" }, `${key} ${chart.note}`));
  if (focused) find(`[name="${focused}"]`, grid).focus();
}

/** The title, and then the plots, or else the chart. */
export function picture(view: View): Promise<Blob | null> {
  const canvases = [...plots.querySelectorAll("canvas")];
  const rows = canvases.length ? [] : (view.grid?.rows ?? []);
  const title = canvases.length ? view.title : [...view.title, view.verdict];
  const width = Math.max(600, ...canvases.map((canvas) => canvas.clientWidth));
  const height = canvases.reduce((sum, canvas) => sum + canvas.clientHeight, 0);
  const size = {
    width: 2 * width,
    height: 2 * (height + LINE_PX * (title.length + rows.length + 2)),
  };
  const whole = element("canvas", size);
  const pen = whole.getContext("2d") as CanvasRenderingContext2D;
  let top = LINE_PX / 2;
  const box = (words: string, left: number, wide: number, colour = "#fff", marked = false) => {
    pen.fillStyle = colour;
    pen.fillRect(left, top, wide - 2, LINE_PX - 2);
    if (marked) pen.strokeRect(left, top, wide - 2, LINE_PX - 2);
    pen.fillStyle = "#000";
    pen.fillText(words, left + wide / 2, top + 16, wide - 8);
  };
  Object.assign(pen, { fillStyle: "#fff", font: "14px sans-serif", textAlign: "center" });
  pen.fillRect(0, 0, size.width, size.height);
  pen.scale(2, 2);
  for (const line of title) {
    box(line, 0, width);
    top += LINE_PX;
  }
  for (const canvas of canvases) {
    const { clientWidth, clientHeight } = canvas;
    pen.drawImage(canvas, (width - clientWidth) / 2, top, clientWidth, clientHeight);
    top += clientHeight;
  }
  if (rows.length) view.grid?.ups.forEach((up, at) => box(up, CELL_PX * (at + 3), CELL_PX));
  for (const { name, cells } of rows) {
    top += LINE_PX;
    box(name, CELL_PX, 2 * CELL_PX);
    cells.forEach((cell, at) =>
      box(cell.move, CELL_PX * (at + 3), CELL_PX, cell.colour, cell.marked),
    );
  }
  return new Promise((made) => whole.toBlob(made));
}
