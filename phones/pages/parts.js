// @ts-nocheck
// biome-ignore-all lint: not yet written out
// What the table and a review have in common: scores, a trick, questions, an alert and calls.

import { button, buttons, send } from "./actions.js";
import { face, spoken } from "./cards.js";
import { h } from "./dom.js";
import { film, picture } from "./pictures.js";

export const tiles = (all) =>
  all.map(({ name, total, note, marked, sure }) =>
    h(
      "li.tile",
      { is: { marked, unsure: !sure } },
      h("span.name", {}, marked && h("span", { role: "img", "aria-label": "Winner" }, "★ "), name),
      h("strong", {}, total, !sure && h("sup", { role: "img", "aria-label": "not sure" }, "?")),
      h("small", {}, note),
    ),
  );

export function slot(place) {
  const { player, card, played, hidden, marked, doubted, due, command } = place;
  const what = card ? spoken(card) : hidden ? "face down" : played ? "unknown card" : due ? "to play" : "not played";
  const label = [`${player}: ${what}`, doubted && "not sure", marked && !due && "took the trick", place.note];
  return h(
    "button.slot",
    {
      is: { marked, doubted, due },
      disabled: !command,
      "aria-label": label.filter(Boolean).join(", "),
      onclick: () => send(command),
    },
    card ? face(card) : h("span.card", { is: { back: hidden, gap: !played && !hidden } }, played && !hidden && "?"),
    h("span.name", {}, player),
    place.note && h("small", {}, place.note),
  );
}

export const trick = (slots) => h("div.felt", { role: "group", "aria-label": "The trick" }, slots.map(slot));

export const question = ({ text, actions, picture: id, finding }) =>
  h(
    "article.panel.question",
    { is: { finding } },
    h("div.asked", {}, picture(id, "What the camera saw"), h("p", {}, text)),
    buttons(actions),
  );

function exhibit({ caption, card, picture: id, actions }) {
  return h("figure", {}, film(id, caption) || (card && face(card)), h("figcaption", {}, caption), buttons(actions));
}

export const alert = ({ headline, reason, exhibits, actions }) =>
  h(
    "article.panel.alert",
    {},
    h("h2", {}, headline),
    h("p", {}, reason),
    h("div.exhibits", {}, exhibits.map(exhibit)),
    buttons(actions),
  );

/** The table's calls stand open until they are made, and so does `me`'s own, or on nobody's phone the next player's. */
export function calls({ all, me }) {
  const next = all.find((call) => call.player === me) ?? all.find((call) => call.player && !call.made);
  const call = (each) =>
    h(
      "details.call",
      { open: !each.made && (!each.player || each === next) },
      h("summary", {}, h("span", {}, each.label), h("b", {}, each.made)),
      h("div", { role: "group", "aria-label": each.label }, buttons(each.actions)),
    );
  return all.length > 0 && h("div.panel.calls", {}, all.map(call));
}

export const undoing = ({ undo, redo }) => [button(undo), redo.command && button(redo)];
