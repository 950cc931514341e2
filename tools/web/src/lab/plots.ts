// Draws the lab's plots with Chart.js.
import { Chart, type ChartConfiguration, type ChartDataset, type Scale } from "chart.js/auto";
import type { Plot } from "./view";

Object.assign(Chart.defaults, { animation: false, maintainAspectRatio: false, color: "#1d2521" });

const AXIS_AND_TITLE_PX = 110;
const [BAR_PX, LINE_PX] = [10, 15];
const CURVES_PX = 300;

/** Gives the canvas's parent the height that the plot needs. */
export function draw(canvas: HTMLCanvasElement, plot: Plot): void {
  const bar = BAR_PX + LINE_PX * Math.max(1, ...plot.bars.map((one) => label(one).length));
  const height = plot.curves.length ? CURVES_PX : AXIS_AND_TITLE_PX + bar * plot.bars.length;
  canvas.parentElement?.setAttribute("style", `position: relative; height: ${height}px`);
  Chart.getChart(canvas)?.destroy();
  const config = plot.curves.length ? curves(plot) : bars(plot);
  const legend = { filter: ({ text }: { text?: string }) => Boolean(text), boxWidth: 14 };
  const plugins = {
    title: { display: true, text: plot.title },
    legend: { display: plot.curves.length > 0, labels: legend },
  };
  new Chart(canvas, { ...config, options: { ...config.options, plugins, events: [] } });
}

export const erase = (canvas: HTMLCanvasElement) => Chart.getChart(canvas)?.destroy();

const titled = (text: string | string[]) => ({ title: { display: true, text } });
const valueAxis = (plot: Plot) => ({
  ...titled(plot.measure.split(/ (?=\()/)),
  grid: { color: ({ tick }: { tick?: { value: number } }) => (tick?.value ? "#0002" : "#000") },
});

/** An interval is a thin bar, over the thick one. */
function bars(plot: Plot): ChartConfiguration {
  const { bars } = plot;
  const reach = bars.map(({ value, margin }) => (margin ? [value - margin, value + margin] : null));
  const datasets = [
    { data: reach, backgroundColor: "#000", barThickness: 3, grouped: false },
    { data: bars.map((bar) => bar.value), backgroundColor: bars.map((bar) => bar.colour) },
  ] as ChartDataset[];
  const scales = {
    x: valueAxis(plot),
    y: { grid: { display: false }, ticks: { autoSkip: false } },
  };
  const data = { labels: bars.map(label), datasets };
  return { type: "bar", data, options: { indexAxis: "y", scales } };
}

/** A bar's name and figure, in lines that are short enough for a phone. */
function label({ name, words }: Plot["bars"][0]): string[] {
  const whole = `${name}:  ${words}`;
  return whole.length < 24 ? [whole] : [...(name.match(/\S.{0,21}(?= |$)|\S{1,22}/g) ?? []), words];
}

function curves(plot: Plot): ChartConfiguration {
  const datasets = plot.curves.flatMap(({ name, colour, faint, x, y, low, high }) => {
    const line = (values: number[], borderWidth: number) => ({
      data: values.map((value, at) => ({ x: x[at] ?? 0, y: value })),
      borderColor: colour,
      backgroundColor: `${colour}30`,
      borderWidth,
      pointRadius: values.length === 1 ? 2 : 0,
    });
    const middle = faint ? line(y, 0.6) : { ...line(y, 2.5), label: name };
    return [middle, line(low, 0), { ...line(high, 0), fill: "-1" }];
  });
  const afterBuildTicks = (axis: Scale) => {
    if (plot.logarithmic)
      axis.ticks = axis.ticks.filter(({ value }) => /^[13]0*$/.test(`${value}`));
  };
  const type = plot.logarithmic ? "logarithmic" : "linear";
  const x = {
    type,
    bounds: "data",
    ...titled("Rounds played"),
    ticks: { maxRotation: 0, callback: (rounds: number) => rounds.toLocaleString("en-GB") },
    afterBuildTicks,
  };
  const scales = { x, y: valueAxis(plot) };
  return { type: "line", data: { datasets }, options: { scales } } as ChartConfiguration;
}
