// The whole deal along a line, with its moments marked. Where the solver has spoken, it is a graph.

import { momentSign } from "./deal_position.js";
import { h, region, say } from "./dom.js";

const LEAST_SPAN = 4; // tricks between the bottom of the graph and its top
const SVG = "http://www.w3.org/2000/svg";

/**
 * The figures at the bottom and the top. They are close round the line, so that one trick is a clear step.
 * @param {companion.Graph} graph
 */
function scale({ tricks, most }) {
  const low = Math.max(Math.min(Math.min(...tricks) - 1, most - LEAST_SPAN), 0);
  return [low, Math.min(Math.max(Math.max(...tricks) + 1, low + LEAST_SPAN), most)];
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @param {{last: number, graph: companion.Graph | null, moments: companion.Moment[]}} deal */
function drawPlot({ last, graph, moments }) {
  const [low, high] = graph ? scale(graph) : [];
  /** @param {number} step its place is given in hundredths of the plot, from the top left */
  function placeOf(step) {
    const down = graph ? (100 * (high - graph.tricks[step])) / (high - low) : 50;
    return [(100 * step) / last, down];
  }
  const points = Array.from({ length: last + 1 }, (_, step) => placeOf(step).join(",")).join(" ");
  const svg = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  if (graph) svg.append(shape("polygon", { points: `0,100 ${points} 100,100` }));
  svg.append(shape("polyline", { points }));
  const marks = moments.map((moment) => {
    const [across, down] = placeOf(moment.step);
    return h("span.plotted", { "--across": `${across}%`, "--down": `${down}%` }, momentSign(moment));
  });
  return [svg, marks, graph && [h("small.high", {}, high), h("small.low", {}, low)]];
}

/**
 * A slider lies unseen over the drawing, so a finger, the keyboard and a screen reader all move it.
 * @param {(step: number) => void} goTo
 */
export function timeline(goTo) {
  const plot = region("div.plot", drawPlot, { "aria-hidden": "true" });
  const slider = /** @type {HTMLInputElement} */ (h("input", { type: "range", "aria-label": "Cards played" }));
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  const reading = h("p");
  const element = h("div.timeline", {}, reading, h("div.track", {}, plot, slider));

  /**
   * @param {companion.DealBoard} board
   * @param {number} step
   */
  function show({ steps, graph, solving, moments }, step) {
    const last = steps.length - 1;
    element.classList.toggle("graphed", Boolean(graph) || solving);
    plot.show({ last, graph, moments });
    plot.style.setProperty("--cursor", `${(100 * step) / last}%`);
    say(reading, graph ? `Tricks to be had by ${graph.side}: ${graph.tricks[step]}` : "");
    slider.max = String(last);
    slider.value = String(step);
    slider.setAttribute("aria-valuetext", steps[step].text);
  }

  return Object.assign(element, { show });
}
