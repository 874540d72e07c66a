// @ts-nocheck
// biome-ignore-all lint: not yet written out
// Takes or picks photographs, and sends them to the review. A file input does both, and needs no secure page.

import { request } from "./actions.js";
import { h, note, quiet, region } from "./dom.js";
import { forget, keep, kept } from "./unsent.js";

export const UPLOAD_WITHIN = 120000; // ms

export function chooser(label, attributes, chosen) {
  function changed({ target }) {
    const files = [...target.files];
    target.value = ""; // or the same file could not be picked twice
    if (files.length > 0) chosen(files);
  }
  return h(
    "label.button.act",
    {},
    label,
    h("input.unseen", { type: "file", accept: "image/*", ...attributes, onchange: changed }),
  );
}

const waiting = []; // photographs that the computer has not taken yet, in order: each a key and a file
let sending = false;
let held = false;

export const progress = region(
  "div",
  ({ busy, refusals = [], left }) => [
    quiet(busy),
    refusals.map(note),
    left > 0 &&
      h(
        "div.actions",
        {},
        h("button.act.main", { onclick: sendWaiting }, `Send the ${left} that did not go`),
        h("button.act", { onclick: leaveOut }, "Leave them out"),
      ),
  ],
  { role: "status" },
);

/** One at a time, so that they keep their order. A failure on the way holds back the rest for the same reason. */
async function sendWaiting() {
  held = false;
  if (sending) return;
  sending = true;
  const refusals = [];
  while (waiting.length > 0 && !held) {
    const { key, file } = waiting[0];
    progress.show({ busy: `Sending ${file.name}` + (waiting.length > 1 ? `, and ${waiting.length - 1} more…` : "…") });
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

export function add(files) {
  waiting.push(...files.map((file) => ({ key: keep(file), file })));
  sendWaiting();
}

/** The review that they were meant for has gone, so the rest wait for a person's word. */
export function holdBack() {
  held = true;
  if (!sending) progress.show({ left: waiting.length });
}

// A browser may refuse to keep files, so it is asked to check with its user too.
addEventListener("beforeunload", (event) => waiting.length > 0 && event.preventDefault());

kept().then((earlier) => {
  waiting.push(...earlier);
  if (!sending) progress.show({ left: waiting.length });
});
