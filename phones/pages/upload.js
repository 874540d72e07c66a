// Takes or picks photographs, and sends them to the review. A file input does both, and needs no secure page.

import { request } from "./actions.js";
import { h, note, quiet, region } from "./dom.js";
import { forget, keep, kept } from "./unsent.js";

export const UPLOAD_WITHIN = 120000; // ms

/** @type {import("./unsent.js").Unsent[]} Photographs that the computer has not taken yet, in order. */
const waiting = [];
let sending = false;
let heldBack = false;

/**
 * A button that opens the phone's camera or its gallery.
 * @param {string} label
 * @param {import("./dom.js").Attributes} attributes of the file input
 * @param {(files: File[]) => void} chosen
 */
export function chooser(label, attributes, chosen) {
  const input = /** @type {HTMLInputElement} */ (h("input.unseen", { type: "file", accept: "image/*", ...attributes }));
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // or the same file could not be picked twice
    if (files.length > 0) chosen(files);
  };
  return h("label.button.act", {}, label, input);
}

/** @param {{busy?: string, refusals?: string[], left?: number}} how things stand */
function drawProgress({ busy, refusals = [], left = 0 }) {
  const again = h("button.act.main", { onclick: sendWaiting }, `Send the ${left} that did not go`);
  const giveUp = h("button.act", { onclick: leaveOut }, "Leave them out");
  return [quiet(busy), refusals.map(note), left > 0 && h("div.actions", {}, again, giveUp)];
}

export const progress = region("div.stack", drawProgress, { role: "status" });

/** One at a time, so that they keep their order. A failure on the way holds back the rest for the same reason. */
async function sendWaiting() {
  heldBack = false;
  if (sending) return;
  sending = true;
  const refusals = [];
  while (waiting.length > 0 && !heldBack) {
    const { key, file } = waiting[0];
    const more = waiting.length > 1 ? `, and ${waiting.length - 1} more` : "";
    progress.show({ busy: `Sending ${file.name}${more}…` });
    const reply = await request("/photo", { name: file.name }, file, UPLOAD_WITHIN);
    if (reply.refusal) refusals.push(reply.refusal);
    if (reply.mayPass) break;
    waiting.shift();
    forget(key);
  }
  sending = false;
  progress.show({ refusals, left: waiting.length });
}

function leaveOut() {
  if (!confirm("Leave out the photographs that were not sent?")) return;
  for (const { key } of waiting.splice(0)) forget(key);
  progress.show(null);
}

/** @param {File[]} files */
export function add(files) {
  for (const file of files) waiting.push({ key: keep(file), file });
  sendWaiting();
}

/** The review that they were meant for has gone, so the rest wait for a person's word. */
export function holdBack() {
  heldBack = true;
  if (!sending) progress.show({ left: waiting.length });
}

// A browser may refuse to keep files, so it is asked to check with its user too.
addEventListener("beforeunload", (event) => {
  if (waiting.length > 0) event.preventDefault();
});

kept().then((earlier) => {
  waiting.push(...earlier);
  if (!sending) progress.show({ left: waiting.length });
});
