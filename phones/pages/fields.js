// The inputs of a form, as the companion describes them.

import { keypad } from "./cards.js";
import { h, quiet } from "./dom.js";

const LONGEST_TEXT = 500;
const LONGEST_LISTED = 24; // letters; a longer choice is a sentence, which a drop-down list would cut
const KEYS_EVERY = 6; // numbers; a long form has its keys for signs again, so that some are always in view

/** @typedef {companion.Field["value"]} Value */
/** @typedef {(field: companion.Field, value: Value, set: (value: Value) => void) => HTMLElement} Input */

/** @param {companion.Field} field */
const fullLabel = (field) => [field.row, field.label].filter(Boolean).join(": ");

/**
 * @param {companion.Field} field
 * @param {HTMLElement} control
 */
function labelled(field, control) {
  return h(`label.field.${field.kind}`, {}, h("span", {}, field.label), control, quiet(field.hint));
}

/** @type {Input} */
function textInput(field, value, set) {
  const attributes = { value, "aria-label": fullLabel(field), autocomplete: "off", maxlength: LONGEST_TEXT };
  const input = /** @type {HTMLInputElement} */ (h("input", { ...attributes, oninput: () => set(input.value) }));
  if (field.kind === "number") input.setAttribute("inputmode", field.fractions ? "decimal" : "numeric");
  return labelled(field, input);
}

/**
 * A drop-down list.
 * @param {string} label
 * @param {string[]} choices
 * @param {string} value
 * @param {(value: string) => void} set
 */
export function dropDown(label, choices, value, set) {
  const options = choices.map((choice) => h("option", { value: choice, selected: choice === value }, choice || "—"));
  const list = /** @type {HTMLSelectElement} */ (h("select", { "aria-label": label }, options));
  list.onchange = () => set(list.value);
  return list;
}

/** @type {Input} */
function choiceInput(field, value, set) {
  const chosen = String(value);
  const choices = field.choices.includes(chosen) ? field.choices : [chosen, ...field.choices];
  if (choices.every((choice) => choice.length <= LONGEST_LISTED)) {
    return labelled(field, dropDown(fullLabel(field), choices, chosen, set));
  }
  const name = `${field.name} ${field.key}`;
  const options = choices.map((choice) => {
    const radio = h("input", { type: "radio", name, checked: choice === chosen, onchange: () => set(choice) });
    return h("label.field.tick", {}, radio, h("span", {}, choice || "—"));
  });
  return h("fieldset", {}, h("legend", {}, field.label), options, quiet(field.hint));
}

/**
 * A box to tick, with its label.
 * @param {string} label
 * @param {import("./dom.js").Attributes} attributes of the box
 * @param {(ticked: boolean) => void} set
 */
export function tickBox(label, attributes, set, hint = "") {
  const box = /** @type {HTMLInputElement} */ (h("input", { type: "checkbox", ...attributes }));
  box.onchange = () => set(box.checked);
  return h("label.field.tick", {}, box, h("span", {}, label), quiet(hint));
}

/** @type {Input} */
function tickInput(field, value, set) {
  return tickBox(field.label, { checked: value === true, "aria-label": fullLabel(field) }, set, field.hint);
}

/** @type {Input} */
function playersInput(field, value, set) {
  const names = /** @type {string[]} */ (value);
  const box = /** @type {HTMLTextAreaElement} */ (h("textarea", { rows: names.length + 1 }, names.join("\n")));
  box.oninput = () => {
    const lines = box.value.split("\n").map((line) => line.trim());
    set(lines.filter(Boolean));
  };
  return labelled({ ...field, hint: field.hint || "One name to a line, clockwise." }, box);
}

/** @type {Input} */
function cardInput(field, value, set) {
  const holder = h("div.wide", {}, keypad({ ...field, value }, pick));

  /** @param {string} card */
  function pick(card) {
    set(card);
    holder.replaceChildren(keypad({ ...field, value: card }, pick));
  }

  return holder;
}

/** @type {Record<companion.Field["kind"], Input>} */
const INPUTS = {
  text: textInput,
  number: textInput,
  choice: choiceInput,
  tick: tickInput,
  players: playersInput,
  card: cardInput,
};

/**
 * Keys for minus and plus, and for a half where one is taken. A phone's number pad has no signs, and a number may be a sum.
 * @param {HTMLInputElement[]} numbers the inputs that they type into
 * @param {HTMLInputElement} last the one that they type into until another has had the focus
 */
function signKeys(numbers, last) {
  for (const input of numbers) {
    input.addEventListener("focus", () => {
      last = input;
    });
  }

  /** @param {string} sign */
  function type(sign) {
    last.focus();
    last.setRangeText(sign, last.selectionStart ?? 0, last.selectionEnd ?? 0, "end");
    last.dispatchEvent(new Event("input"));
  }

  /** @param {Event} event */
  const keepFocus = (event) => event.preventDefault();
  const common = { type: "button", onpointerdown: keepFocus };
  return h(
    "div.signs",
    {},
    h("button", { ...common, "aria-label": "Minus", onclick: () => type("-") }, "−"),
    h("button", { ...common, "aria-label": "Plus", onclick: () => type("+") }, "+"),
    last.inputMode === "decimal" && h("button", { ...common, "aria-label": "Half", onclick: () => type("½") }, "½"),
  );
}

/**
 * Makes the keyboard's Enter go on to the next number. On the last it sends the form, as ever.
 * @param {HTMLInputElement[]} numbers
 */
function chainByEnter(numbers) {
  numbers.slice(0, -1).forEach((input, n) => {
    input.enterKeyHint = "next";
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      numbers[n + 1].focus();
    });
  });
}

/**
 * The start of a line of fields: the heading of their row, with all their hints.
 * @param {string} row
 * @param {companion.Field[]} fields of the whole form
 */
function startLine(row, fields) {
  if (!row) return h("div.line");
  const hints = fields.filter((field) => field.row === row && field.hint).map(({ hint }) => h("small", {}, hint));
  return h("div.line.headed", {}, h("h3", {}, row, " ", hints));
}

/**
 * @param {companion.Field[]} fields
 * @param {Value[]} values one for each field; each change is written into them
 */
export function inputs(fields, values) {
  const all = h("div.fields");
  fields.forEach((field, n) => {
    const continuesLine = field.row && field.row === fields[n - 1]?.row;
    if (!continuesLine) all.append(startLine(field.row, fields));
    const shown = field.row ? { ...field, hint: "" } : field;
    const input = INPUTS[field.kind](shown, values[n], (value) => {
      values[n] = value;
    });
    all.lastElementChild?.append(input);
  });
  const numbers = [...all.querySelectorAll("input")].filter((input) => input.hasAttribute("inputmode"));
  chainByEnter(numbers);
  for (let first = 0; first < numbers.length; first += KEYS_EVERY) {
    const keys = signKeys(numbers, numbers[first]);
    const next = numbers[first + KEYS_EVERY];
    if (next) next.closest(".line")?.before(keys);
    else all.append(keys);
  }
  return all;
}

/**
 * The command that a form sends, given a value for each field.
 * @param {companion.Form} form
 * @param {Value[]} values
 * @returns {companion.Command | null}
 */
export function filled(form, values) {
  /** @type {Record<string, any>} */
  const changes = {};
  form.fields.forEach(({ name, key }, n) => {
    if (key === null) changes[name] = values[n];
    else changes[name] = { ...changes[name], [key]: values[n] };
  });
  return form.command && { ...form.command, ...changes };
}
