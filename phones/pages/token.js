// The token that admits this phone. phones/pairing.py says what its two halves are.
//
// A page that came over plain http from another machine uses only the first half, the scoreboard's code. It neither
// sends nor stores the second: that stays in the address's fragment, for the link to the https page.

import { recall, remember } from "./memory.js";

const HALF = 22; // characters

/**
 * The first characters of a text, or "" if it has too few.
 * @param {string} text
 * @param {number} length
 */
function beginning(text, length) {
  return text.length >= length ? text.slice(0, length) : "";
}

const inLink = location.hash.slice(1).replace(/[^\w-]/g, "");
const codeInLink = beginning(inLink, HALF);
export const tokenInLink = beginning(inLink, 2 * HALF);

/** What this page may offer, the best first. */
function candidates() {
  if (isSecureContext) return [tokenInLink, recall("token"), codeInLink];
  return [codeInLink, beginning(recall("token"), HALF)];
}

// A link may be old or cut short, so it replaces what is stored only once the computer has accepted it.
const untried = [...new Set(candidates())].filter(Boolean);
let oneWasAccepted = false;

export const token = () => untried[0] ?? "";

/**
 * Notes that the computer does not know a token, and tells whether there is another to try.
 * @param {string} tried
 */
export function refused(tried) {
  if (oneWasAccepted) return false;
  if (untried[0] === tried) untried.shift();
  return untried.length > 0;
}

/** @param {string} tried */
export function accepted(tried) {
  if (oneWasAccepted) return;
  oneWasAccepted = true;
  remember("token", tried);
  if (isSecureContext) history.replaceState(null, "", location.pathname + location.search);
}

addEventListener("hashchange", () => location.reload());
