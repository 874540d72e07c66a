// Takes or picks photographs. A file input does both, and needs no secure page.

import { h } from "./dom.js";

export const UPLOAD_WITHIN = 120000; // ms

export function chooser(label, attributes, chosen) {
  function changed({ target }) {
    const files = [...target.files];
    target.value = ""; // or the same file could not be picked twice
    if (files.length > 0) chosen(files);
  }
  return h("label.button.act", {}, label, h("input.unseen", { type: "file", accept: "image/*", ...attributes, onchange: changed }));
}
