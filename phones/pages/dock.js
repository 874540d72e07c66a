// The foot of the table's page: the one thing that asks, the one large button, and Undo.
// It grows upward from the thumb, so its last rows keep their places.

import { button, largeButton, send } from "./actions.js";
import { alert, counter, question } from "./asking.js";
import { callsRegion, showCalls } from "./calls.js";
import { lowKeypad } from "./cards.js";
import { doubtSign, h, icon, region } from "./dom.js";
import { filled } from "./fields.js";
import { go, redraw } from "./navigation.js";
import { PAD_FORM } from "./pad.js";
import { arriving } from "./taps.js";

const UNDO_ICON = "M9 14L4 9l5-5M4 9h10a5.5 5.5 0 010 11h-3";
const REDO_ICON = "M15 14l5-5-5-5M20 9H10a5.5 5.5 0 000 11h3";

let keypadSuit = "C";
let keypadAskedFor = false; // until then it is shown only once a deal has cards

/** @param {{form: companion.Form, suit: string}} shown */
function drawKeypad({ form, suit }) {
  /** @param {string} letter */
  function showSuit(letter) {
    keypadSuit = letter;
    redraw();
  }
  return lowKeypad(form.fields[0], suit, showSuit, (card) => send(filled(form, [card])));
}

/** @param {{label: string, onlyFindings: boolean}} shown */
function drawWaiting({ label, onlyFindings }) {
  return h("button.plain.waiting", { onclick: () => go("waiting") }, !onlyFindings && doubtSign(), label);
}

/**
 * @param {companion.Action} action
 * @param {import("./dom.js").Child} content
 */
function historyKey({ label, command }, content) {
  return h(
    "button.act.history",
    { "aria-label": label, title: label, disabled: !command, onclick: () => send(command) },
    content,
  );
}

function askForKeypad() {
  keypadAskedFor = true;
  redraw();
}

/** @param {Pick<companion.Table, "undo" | "redo" | "beside"> & {offersKeypad: boolean}} shown */
function drawLastRow({ undo, redo, beside, offersKeypad }) {
  const others = beside.map((action) => button({ ...action, main: false }));
  if (offersKeypad) others.push(h("button", { onclick: askForKeypad }, "Tap the cards"));
  return [historyKey(undo, [icon(UNDO_ICON), "Undo"]), historyKey(redo, icon(REDO_ICON)), others];
}

/** @param {string} verb */
const drawPadButton = (verb) => h("button.act.main.large", { form: PAD_FORM }, verb);

/** @param {companion.Alert} suspected */
const drawAlert = (suspected) => arriving(alert(suspected));

/** @param {companion.Question} asked */
const drawQuestion = (asked) => arriving(question(asked));

const waiting = region("div", drawWaiting);
const alerting = region("div", drawAlert, { role: "alert" });
const asked = region("div", drawQuestion, { "aria-live": "polite" });
const counting = region("div", counter);
const keys = region("div", drawKeypad);
const main = region("div.stack", largeButton);
const padButton = region("div.stack", drawPadButton);
const lastRow = region("div.last", drawLastRow);
const upper = h("div.upper", { tabindex: 0 }, waiting, alerting, asked, counting, callsRegion, keys);
export const dock = h("div.dock", {}, upper, main, padButton, lastRow);

/** @param {companion.Table} table */
export function showDock(table) {
  const { asking, tricks, undo, redo, beside } = table;
  const callIsOpen = showCalls(asking === "alert" ? null : table.calling, asking === "calling");
  const hasKeypad = Boolean(tricks?.by_hand && tricks.keypad.fields[0].cards.length > 0);
  const keypadFits = hasKeypad && !callIsOpen && asking !== "alert";
  const keypadIsOpen = keypadFits && (keypadAskedFor || Boolean(tricks?.lying.some(({ played }) => played)));
  const keysComeFirst = callIsOpen || keypadIsOpen; // then the main action is one of the small ones
  const small = keysComeFirst && table.main ? [table.main, ...beside] : beside;
  const onlyFindings = table.waiting.every(({ finding }) => finding);
  waiting.show(table.waiting.length > 0 && asking !== "alert" && { label: table.waiting_label, onlyFindings });
  alerting.show(asking === "alert" && table.alert);
  asked.show(asking === "question" && table.question);
  counting.show(asking === "counter" && table.counter);
  keys.show(keypadIsOpen && tricks && { form: tricks.keypad, suit: keypadSuit });
  main.show(!keysComeFirst && table.main);
  padButton.show(asking === "pad" && table.pad?.verb);
  lastRow.show({ undo, redo, beside: small, offersKeypad: keypadFits && !keypadIsOpen });
  if (callIsOpen) upper.scrollTop = upper.scrollHeight; // where the chips crowd a small phone, the keys stay in view
}
