// The form for the next round of a game that is scored by the hand. It stands on the table's page.

import { formBody } from "./actions.js";
import { h, region } from "./dom.js";

export const PAD_FORM = "pad-form"; // its id, by which the large button in the dock sends it

/** @type {{form: companion.Form, values: companion.Field["value"][]} | null} */
let before = null;

/**
 * What has been typed stays while the rest of the state changes, until its own field or the round does.
 * @param {companion.Form} form
 * @param {companion.Field} field
 */
function typedValue(form, field) {
  if (!before || JSON.stringify(before.form.command) !== JSON.stringify(form.command)) return field.value;
  const place = before.form.fields.findIndex(({ name, key, value }) => {
    return name === field.name && key === field.key && value === field.value;
  });
  return place < 0 ? field.value : before.values[place];
}

/** @param {companion.Form} form */
function drawPad(form) {
  const values = form.fields.map((field) => typedValue(form, field));
  before = { form, values };
  const body = formBody(form, values);
  body.id = PAD_FORM;
  body.querySelector(".submit")?.remove();
  return h("article.panel", {}, h("h2", {}, form.title), body);
}

export const pad = region("div", drawPad);
