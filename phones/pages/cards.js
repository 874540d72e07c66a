// Cards, and the keypads that pick one. A suit is always shown by its sign, and spoken by its name.

import { h } from "./dom.js";

const AS_TEXT = "\ufe0e"; // or a phone draws the sign as an emoji
/** @type {Record<string, {sign: string, name: string, red: boolean}>} */
const SUITS = {
  C: { sign: "♣", name: "clubs", red: false },
  D: { sign: "♦", name: "diamonds", red: true },
  S: { sign: "♠", name: "spades", red: false },
  H: { sign: "♥", name: "hearts", red: true },
};
const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const SHORT_PACK_RANKS = RANKS.slice(RANKS.indexOf("9"));
/** @type {Record<string, string>} */
const COURTS = { J: "jack", Q: "queen", K: "king", A: "ace" };
/** @type {Record<string, {rank: string, sign: string, red: boolean, spoken: string}>} */
const JOKERS = {
  BJ: { rank: "B", sign: "★", red: true, spoken: "big joker" },
  LJ: { rank: "L", sign: "★", red: false, spoken: "little joker" },
};

/** @param {string} card as the state has it, such as "QS" */
function describe(card) {
  if (card in JOKERS) return JOKERS[card];
  const rank = card.slice(0, -1);
  const { sign, name, red } = SUITS[card.slice(-1)];
  return { rank, sign: sign + AS_TEXT, red, spoken: `${COURTS[rank] ?? rank} of ${name}` };
}

/**
 * A card as the camera's page labels it.
 * @param {string} card
 */
export function written(card) {
  if (card in JOKERS) return "Joker"; // the camera cannot tell which
  const { rank, sign } = describe(card);
  return rank + sign;
}

/** @param {string} card */
export const spoken = (card) => describe(card).spoken;

/** @param {string} card */
export function face(card) {
  const { rank, sign, red, spoken } = describe(card);
  return h("span.card", { role: "img", "aria-label": spoken, is: { red } }, h("b", {}, rank), h("i", {}, sign));
}

/**
 * @param {companion.Field} field
 * @param {(card: string) => void} pick
 * @returns {(card: string) => HTMLElement} what makes the key for a card
 */
function keyMaker(field, pick) {
  return (card) => {
    const state = { disabled: !field.cards.includes(card), is: { chosen: card === field.value } };
    const attributes = { type: "button", onclick: () => pick(card), ...state };
    return h("button.key", attributes, face(card));
  };
}

/** @param {string[]} cards */
function ranksFor(cards) {
  const isShortPack = cards.every((card) => card in JOKERS || SHORT_PACK_RANKS.includes(describe(card).rank));
  return isShortPack ? SHORT_PACK_RANKS : RANKS;
}

/**
 * A key for every card, under the likeliest few.
 * @param {companion.Field} field
 * @param {(card: string) => void} pick
 */
export function keypad(field, pick) {
  const key = keyMaker(field, pick);
  const ranks = ranksFor(field.cards);
  const suits = Object.keys(SUITS).map((suit) => ranks.map((rank) => key(rank + suit)));
  const jokers = field.cards.filter((card) => card in JOKERS).map(key);
  return h(
    "div.keypad",
    { role: "group", "aria-label": field.label || "Cards" },
    field.likeliest.length > 0 &&
      h("div.likeliest", { role: "group", "aria-label": "Likeliest" }, field.likeliest.map(key)),
    [...suits, jokers].map((keys) => h("div.suit", {}, keys)),
  );
}

/**
 * The keys of one suit, under a key for each suit. It is low enough to leave the table in view, and it always has
 * all thirteen ranks, so that none moves as cards are played.
 * @param {companion.Field} field
 * @param {string} suit the letter of the one that is shown
 * @param {(suit: string) => void} showSuit
 * @param {(card: string) => void} pick
 */
export function lowKeypad(field, suit, showSuit, pick) {
  const key = keyMaker(field, pick);
  const suitKeys = Object.entries(SUITS).map(([letter, { sign, name }]) => {
    const attributes = { "aria-label": name, "aria-pressed": letter === suit, onclick: () => showSuit(letter) };
    return h("button", attributes, sign + AS_TEXT);
  });
  const jokers = field.cards.filter((card) => card in JOKERS).map(key);
  const keys = RANKS.map((rank) => key(rank + suit));
  return h(
    "div.keypad",
    { role: "group", "aria-label": "Play a card" },
    h("div.suits", {}, suitKeys, jokers),
    h("div.suit", {}, keys),
  );
}
