// The token that admits this phone. phones/pairing.py says what its two halves are.
//
// A page that came over plain http from another machine uses only the first half, the scoreboard's code. It neither
// sends nor stores the second: that stays in the address's fragment, for the link to the https page.

import { recall, remember } from "./memory.js";

const HALF = 22; // characters

const inLink = location.hash.slice(1).replace(/[^\w-]/g, "");
const beginning = (text, length) => (text.length >= length ? text.slice(0, length) : "");
const codeInLink = beginning(inLink, HALF);
export const tokenInLink = beginning(inLink, 2 * HALF);

// A link may be old or cut short, so it replaces what is stored only once the computer has accepted it.
const inOrder = isSecureContext ? [tokenInLink, recall("token"), codeInLink] : [codeInLink, beginning(recall("token"), HALF)];
const untried = [...new Set(inOrder)].filter(Boolean);
let settled = false;

export const token = () => untried[0] ?? "";

/** Notes that the computer does not know `tried`, and tells whether there is another to try. */
export function refused(tried) {
  if (settled) return false;
  if (untried[0] === tried) untried.shift();
  return untried.length > 0;
}

export function accepted(tried) {
  if (settled) return;
  settled = true;
  remember("token", tried);
  if (isSecureContext) history.replaceState(null, "", location.pathname + location.search);
}

addEventListener("hashchange", () => location.reload());
