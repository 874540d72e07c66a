// The drawn table: a trick's cards at their seats, turned so that the phone's owner is at the bottom.

import { send } from "./actions.js";
import { face } from "./cards.js";
import { doubtSign, h } from "./dom.js";

/** @param {companion.TrickSlot} slot */
function cardOrPlace({ card, hidden, played, due }) {
  if (card) return face(card);
  if (hidden) return h("span.card.back", { role: "img", "aria-label": "face down" });
  if (played) return h("span.card", { role: "img", "aria-label": "unknown card" }, "?");
  return h("span.card.gap", { role: "img", "aria-label": due ? "to play" : "not played" });
}

/**
 * One player's place. A tap opens the choice that puts it right.
 * @param {companion.TrickSlot} slot
 */
function place(slot) {
  const { player, marked, doubted, due, note, command } = slot;
  return h(
    "button.slot",
    { is: { marked, doubted, due }, disabled: !command, onclick: () => send(command) },
    h("span.name", {}, player),
    h("span.lying", {}, cardOrPlace(slot), doubted && doubtSign()),
    marked && !due && h("span.unseen", {}, "took the trick"),
    note && h("small", {}, note),
  );
}

/**
 * @param {object} trick
 * @param {companion.TrickSlot[]} trick.slots clockwise
 * @param {string} trick.owner who sits at the bottom; the first player does if it is nobody at the table
 * @param {boolean} [trick.paused]
 */
export function felt({ slots, owner, paused }) {
  const ownSeat = Math.max(
    slots.findIndex(({ player }) => player === owner),
    0,
  );
  const [own, ...others] = [...slots.slice(ownSeat), ...slots.slice(0, ownSeat)].map(place);
  // Clockwise from the bottom: up the left side, across the top if one is left over, and down the right.
  const eachSide = Math.floor(others.length / 2);
  const left = others.slice(0, eachSide);
  const opposite = others.slice(eachSide, others.length - eachSide);
  const right = others.slice(others.length - eachSide);
  const columns = [h("div.left", {}, left), h("div.middle", {}, own, opposite), h("div.right", {}, right)];
  const hasNotes = slots.some(({ note }) => note);
  const attributes = { role: "group", "aria-label": "The trick", "--rows": Math.max(eachSide, 2) };
  return h(
    "div.felt",
    { ...attributes, is: { paused, noted: hasNotes, even: opposite.length > 0 } },
    h("div", {}, h("div.seats", {}, columns)),
  );
}
