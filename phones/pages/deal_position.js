// The felt of the board after the hand: a line for each player, with their open hand and their card in the trick.

import { send } from "./actions.js";
import { face, spoken } from "./cards.js";
import { doubtSign, h, revokeSign } from "./dom.js";

/**
 * What lies on the board at one step, of the record or of a what-if.
 * @typedef {object} Position
 * @property {companion.OpenHand[]} hands one for each player, clockwise
 * @property {number} step
 * @property {companion.PlayedCard[]} lying
 * @property {boolean} taken the trick is whole, so its taker may be marked
 * @property {string | null} player who has just played, or in a what-if, who is to play
 * @property {string[]} picked cards in that player's hand
 * @property {companion.Moment} [moment] that marks the card just played
 * @property {boolean} [imagined] it is of a what-if
 */

const GRAVEST_FIRST = ["revoke", "cost", "turning point"];
const MOST_IN_A_ROW = 13;

/**
 * The moments of one step, the gravest first.
 * @param {companion.Moment[]} moments
 * @param {number} step
 */
export function momentsAt(moments, step) {
  return GRAVEST_FIRST.flatMap((kind) => moments.filter((moment) => moment.step === step && moment.kind === kind));
}

/** @param {companion.Moment} moment */
export function momentSign({ kind }) {
  if (kind === "revoke") return revokeSign();
  return h("span.sign.moment", { role: "img", "aria-label": kind, is: { cost: kind === "cost" } });
}

/**
 * @param {companion.DealBoard} board
 * @param {number} step
 * @returns {Position}
 */
export function asPlayed({ hands, players, tricks, steps, moments }, step) {
  const cards = steps.length > 0 ? tricks[steps[step].trick - 1].cards : [];
  const lying = cards.filter((played) => played.step <= step);
  const [moment] = momentsAt(moments, step);
  return {
    hands: hands.length > 0 ? hands : players.map((player) => ({ player, cards: [], note: "" })),
    step,
    lying,
    taken: lying.length === cards.length,
    player: steps[step]?.player ?? null,
    picked: moment?.better ?? [],
    moment,
  };
}

/**
 * @param {companion.WhatIf} whatIf
 * @returns {Position}
 */
export function asImagined({ hands, step, tricks, turn, choices }) {
  const picked = choices.map(({ card }) => card);
  return { hands, step, lying: tricks.at(-1)?.cards ?? [], taken: true, player: turn, picked, imagined: true };
}

/**
 * A played card as a key, with the signs that it bears.
 * @param {companion.PlayedCard} played
 * @param {{took: boolean, moment?: companion.Moment}} marks
 * @param {import("./dom.js").Attributes} attributes
 */
export function playedKey({ player, card, doubted }, { took, moment }, attributes) {
  return h(
    "button.played",
    { is: { took, doubted }, ...attributes },
    h("span.unseen", {}, `${player}:`),
    card ? face(card) : h("span.card", { role: "img", "aria-label": "unknown card" }, "?"),
    took && h("span.unseen", {}, "took the trick"),
    doubted && doubtSign(),
    moment && momentSign(moment),
  );
}

/**
 * A card that has been played leaves its place empty, so that none moves.
 * @param {companion.HeldCard} held
 * @param {number} step
 * @param {string[]} picked
 */
function heldCard({ card, step: leaves, doubted }, step, picked) {
  if (leaves !== null && leaves <= step) return h("span.gone");
  const element = face(card);
  element.classList.toggle("picked", picked.includes(card));
  element.classList.toggle("doubted", doubted);
  if (doubted) element.setAttribute("aria-label", `${spoken(card)}, not sure`);
  return element;
}

/**
 * @param {companion.OpenHand} hand
 * @param {Position} position
 */
function seat({ player, cards, note }, position) {
  const { step, lying, taken, moment } = position;
  const active = player === position.player;
  const picked = active ? position.picked : [];
  const played = lying.find((each) => each.player === player);
  const held = cards.map((card) => heldCard(card, step, picked));
  let inTrick = h("span.played", {}, h("span.card.gap"));
  if (played) {
    const marks = { took: taken && played.took, moment: played.step === step ? moment : undefined };
    inTrick = playedKey(played, marks, { disabled: !played.command, onclick: () => send(played.command) });
  }
  return h(
    "div.open-seat",
    { role: "group", "aria-label": `${player}'s hand`, is: { active } },
    h("p", {}, h("b", {}, player), " ", note),
    h("div.held", { "--columns": Math.min(Math.max(cards.length, 9), MOST_IN_A_ROW) }, held),
    inTrick,
  );
}

/** @param {Position} position */
export function drawPosition(position) {
  const seats = position.hands.map((hand) => seat(hand, position));
  return h("div.open-table", { is: { imagined: position.imagined } }, seats);
}
