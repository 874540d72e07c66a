// @ts-nocheck
// Cards, and the keypad that picks one. A suit is always shown by its sign, and spoken by its name.

import { h } from "./dom.js";

const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], S: ["♠", "spades"], H: ["♥", "hearts"] };
const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const COURTS = { J: "jack", Q: "queen", K: "king", A: "ace" };
const AS_TEXT = "\ufe0e"; // or a phone draws the sign as an emoji

const rankOf = (card) => card.slice(0, -1);
const signOf = (card) => SUITS[card.at(-1)][0] + AS_TEXT;
export const written = (card) => rankOf(card) + signOf(card);
export const spoken = (card) => `${COURTS[rankOf(card)] ?? rankOf(card)} of ${SUITS[card.at(-1)][1]}`;

export function face(card) {
  const attributes = { role: "img", "aria-label": spoken(card), is: { red: /[DH]$/.test(card) } };
  return h("span.card", attributes, h("b", {}, rankOf(card)), h("i", {}, signOf(card)));
}

/** `field` has the `cards` that may be picked, and the `likeliest`. */
export function keypad(field, pick) {
  const key = (card) => {
    const attributes = { type: "button", "aria-label": spoken(card), disabled: !field.cards.includes(card) };
    return h(
      "button.key",
      { ...attributes, is: { chosen: card === field.value }, onclick: () => pick(card) },
      face(card),
    );
  };
  const high = RANKS.slice(RANKS.indexOf("9")); // all that a short pack has
  const ranks = field.cards.every((card) => high.includes(rankOf(card))) ? high : RANKS;
  const suit = (letter) =>
    h(
      "div.suit",
      {},
      ranks.map((rank) => key(rank + letter)),
    );
  return h(
    "div.keypad",
    { role: "group", "aria-label": field.label || "Cards" },
    field.likeliest.length > 0 &&
      h("div.likeliest", { role: "group", "aria-label": "Likeliest" }, field.likeliest.map(key)),
    Object.keys(SUITS).map(suit),
  );
}
