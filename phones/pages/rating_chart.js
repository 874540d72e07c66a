// The chart of ratings over time. The companion gives every place in it, from 0 to 1.

import { h } from "./dom.js";

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {companion.RatingChart} chart
 * @param {string[]} colours
 */
function plot({ marks, lines }, colours) {
  const svg = shape("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  for (const { y } of marks) svg.append(shape("path", { d: `M0 ${y}H1`, class: "mark" }));
  lines.forEach(({ points }, n) => {
    const end = points[points.length - 1];
    svg.append(shape("polyline", { points: points.join(" "), stroke: colours[n] }));
    svg.append(shape("path", { d: `M${end}h0`, stroke: colours[n], class: "end" }));
  });
  return svg;
}

/**
 * @param {companion.RatingChart} chart
 * @param {string[]} colours of its lines
 */
export function ratingChart(chart, colours) {
  const marks = chart.marks.map(({ label, y }) => h("span", { "--y": y }, label));
  const names = chart.lines.map(({ player, label_y }, n) => h("b", { "--y": label_y, "--ink": colours[n] }, player));
  const drawing = h(
    "div.ratings",
    { role: "img", "aria-label": chart.in_words },
    h("div.scale", {}, marks),
    plot(chart, colours),
    h("div.ends", {}, names),
    h("div.dates", {}, h("span", {}, chart.first), h("span", {}, chart.last)),
  );
  return h("div.panel", {}, h("h2", {}, chart.title), drawing);
}
