// @ts-nocheck
// The first page: the score, the trick, and whatever waits for an answer.

import { button, buttons, formBody, group, request, send, showReply } from "./actions.js";
import { keypad } from "./cards.js";
import { $, empty, h, note, quiet, region, say } from "./dom.js";
import { filled } from "./fields.js";
import { recall } from "./memory.js";
import * as parts from "./parts.js";
import { chooser, UPLOAD_WITHIN } from "./upload.js";

function counter({ title, read, verdict, keys, actions }) {
  const count = async ([file]) => showReply(await request("/count", { name: file.name }, file, UPLOAD_WITHIN));
  return h(
    "article.panel",
    {},
    h("h2", {}, title),
    h("p", {}, read),
    verdict && h("p.status", {}, verdict),
    chooser("Photograph the cards", { capture: "environment" }, count),
    keys.map((each) => group(each)),
    buttons(actions),
  );
}

/** What has been typed stays while the rest of the state changes, until its own field or the round does. */
function padRegion() {
  let before = { fields: [], values: [], command: "" };
  const same = (one, other) => one.name === other.name && one.key === other.key && one.value === other.value;
  return region("div", (form) => {
    const command = JSON.stringify(form.command);
    const kept = (field) =>
      command === before.command ? before.values[before.fields.findIndex((old) => same(old, field))] : null;
    before = { fields: form.fields, values: form.fields.map((field) => kept(field) ?? field.value), command };
    return h("article.panel", {}, h("h2", {}, form.title), formBody(form, before.values));
  });
}

function earlier(grid) {
  const played = grid.map((slots, n) => [slots, n + 1]).filter(([slots]) => slots.some((each) => each.played));
  return played.map(([slots, n]) =>
    h("div.past", { role: "group", "aria-label": `Trick ${n}` }, h("b", {}, n), slots.map(parts.slot)),
  );
}

const nothing = region("div", () => empty("No game yet", "Start one on the computer, and it appears here."));
const heading = region("header.top", ([title, clock]) => [h("h1", {}, title), h("span.quiet", {}, clock)]);
const tiles = region("ul.tiles", parts.tiles, { "aria-label": "Scores" });
const status = h("p.status", { role: "status" });
const notes = region("div", ([advice, ...all]) => [all.map(note), quiet(advice)]);
const alert = region("div", parts.alert, { role: "alert" });
const questions = region("div", (all) => all.map(parts.question), { "aria-live": "polite" });
const calls = region("div", parts.calls);
const trick = region("div", ([slots, caption]) => [parts.trick(slots), quiet(caption)]);
const keys = region("div", (form) => keypad(form.fields[0], (card) => send(filled(form, [card]))));
const grid = region("div", earlier);
const tricksSoFar = h("details.panel", {}, h("summary", {}, "Tricks so far"), grid);
const pad = padRegion();
const [urgent, counted] = [region("div", counter), region("div", counter)];
const actions = region("div.actions", (table) => [table.buttons.map((each) => button(each)), parts.undoing(table)]);
const halves = h(
  "div.halves",
  {},
  h("div", {}, heading, tiles, status, notes, trick),
  h("div", {}, alert, urgent, questions, calls, pad, actions, keys, counted, tricksSoFar),
);
$("#table").append(nothing, halves);

export function showTable({ table, camera }) {
  nothing.show(!table);
  halves.hidden = !table;
  if (!table) return;
  const { tricks, buttons: all, undo, redo, counter: count } = table;
  heading.show([table.title, table.clock]);
  tiles.show(table.tiles);
  say(status, table.status);
  notes.show([table.advice, ...table.notes, camera?.warning]);
  alert.show(table.alert);
  urgent.show(count?.urgent && count);
  counted.show(count && !count.urgent && count);
  questions.show(table.questions);
  calls.show({ all: table.calls, me: recall("player") });
  trick.show(tricks && !table.alert && table.winners.length === 0 && [tricks.lying, tricks.caption]);
  keys.show(tricks?.keypad.fields[0].cards.length > 0 && tricks.keypad);
  grid.show(tricks?.grid);
  tricksSoFar.hidden = !grid.firstChild;
  pad.show(table.pad);
  actions.show({ buttons: all, undo, redo });
}
