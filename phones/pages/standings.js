// The page of standings. They come as a reply, so each phone has its own choice of game and dates.

import { h, note, quiet, region } from "./dom.js";
import { dropDown, filled } from "./fields.js";
import { post } from "./link.js";
import { backToTable, pageElement } from "./navigation.js";
import { ratingChart } from "./rating_chart.js";
import { sharePage, sharePicture } from "./sharing.js";

const MOST_BESIDE_A_NAME = 2; // figures; more stand on a line under it

/** @type {companion.Command | null} What was chosen last. */
let chosen = null;
let upToDate = false;
let asked = 0; // counts the requests, so that a late reply does not cover a newer one

/** @param {companion.Command | null} command */
async function ask(command) {
  if (!command) return;
  asked += 1;
  const number = asked;
  about.show("Working them out…");
  const reply = await post("/command", {}, JSON.stringify({ ...command, id: "" }));
  if (number !== asked) return;
  problem.show(reply.refusal);
  about.show(reply.form?.about);
  if (!reply.form) return;
  const form = /** @type {companion.StandingsForm} */ (reply.form);
  chosen = form.command;
  choices.show(form);
  results.show(form);
}

/** @param {companion.Group} group */
function choice({ label, actions }) {
  const labels = actions.map((action) => action.label);
  const shown = actions.find((action) => action.checked)?.label ?? "";
  return dropDown(label, labels, shown, (picked) => ask(actions[labels.indexOf(picked)].command));
}

/** @param {companion.Form} form */
function otherDates(form) {
  const inputs = form.fields.map(({ value }) => /** @type {HTMLInputElement} */ (h("input", { type: "date", value })));

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const dates = inputs.map((input) => input.value);
    ask(filled(form, dates));
  }

  const fields = form.fields.map(({ label }, n) => h("label.field.choice", {}, h("span", {}, label), inputs[n]));
  const body = h("form", { onsubmit: submit }, fields, h("button", {}, form.verb));
  return h("details.panel", {}, h("summary", {}, "Choose dates"), body);
}

/** @param {companion.Form} form */
function drawChoices(form) {
  return form.groups.length > 0 && [h("div.pair", {}, form.groups.map(choice)), otherDates(form)];
}

/** @param {companion.StandingsTable} table */
function drawTable({ title, heading, rows, note: footnote }) {
  const nameAbove = heading.length - 1 > MOST_BESIDE_A_NAME;
  const columns = heading.slice(nameAbove ? 1 : 0).map((label) => h("th", { scope: "col" }, label));
  const bodies = rows.map(([name, ...figures]) => {
    const cells = figures.map((figure) => h("td", {}, figure));
    if (!nameAbove) return h("tbody", {}, h("tr", {}, h("th", { scope: "row" }, name), cells));
    const nameCell = h("th", { scope: "rowgroup", colspan: figures.length }, name);
    return h("tbody", {}, h("tr", {}, nameCell), h("tr", {}, cells));
  });
  const attributes = { "aria-label": title, is: { beside: !nameAbove } };
  const table = h("table", attributes, h("thead", {}, h("tr", {}, columns)), bodies);
  return h("div.panel", {}, h("h2", {}, title), table, quiet(footnote));
}

/** @param {companion.StandingsForm} form */
function drawResults(form) {
  if (form.tables.length === 0) return null;
  const [players, ...others] = form.tables.map(drawTable);
  const picture = h("button", { onclick: () => sharePicture(form.drawing, form.file_name) }, "Share picture");
  const page = h("button", { onclick: () => sharePage(form.page, form.file_name) }, "Share page");
  return [players, form.chart && ratingChart(form.chart, form.colours), others, h("div.pair", {}, picture, page)];
}

const choices = region("div.stack", drawChoices);
const about = region("div", quiet, { role: "status" });
const problem = region("div", note, { role: "alert" });
const results = region("div.stack", drawResults);

addEventListener("go", () => {
  upToDate = false;
});

/** @type {import("./navigation.js").Page} */
export const standingsPage = {
  name: "standings",
  title: "Standings",
  listed: true,
  hasContent: ({ home }) => home.standings !== null,
  element: pageElement([h("h1", {}, "Standings"), choices, problem, about, results], backToTable()),
  show({ home }) {
    if (upToDate) return;
    upToDate = true;
    ask(chosen ?? home.standings?.command ?? null);
  },
};
