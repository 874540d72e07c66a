// @ts-nocheck
// biome-ignore-all lint: not yet written out
// The inputs of a form, as the companion describes them.

import { keypad } from "./cards.js";
import { h, quiet } from "./dom.js";

const labelOf = (field) => [field.row, field.label].filter(Boolean).join(": ");
const labelled = (field, control) => h("label.field", {}, h("span", {}, field.label), control, quiet(field.hint));

function typed(field, value, set, attributes) {
  const common = { value, "aria-label": labelOf(field), autocomplete: "off", maxlength: 500 };
  return labelled(field, h("input", { ...common, ...attributes, oninput: ({ target }) => set(target.value) }));
}

export function choice(label, choices, value, set) {
  const options = choices.map((each) => h("option", { value: each, selected: each === value }, each || "—"));
  return h("select", { "aria-label": label, onchange: ({ target }) => set(target.value) }, options);
}

const KINDS = {
  text: typed,
  number: (field, value, set) => typed(field, value, set, { inputmode: "numeric" }),
  choice(field, value, set) {
    const choices = field.choices.includes(value) ? field.choices : [value, ...field.choices];
    return labelled(field, choice(labelOf(field), choices, value, set));
  },
  tick(field, value, set) {
    const attributes = { type: "checkbox", checked: value === true, "aria-label": labelOf(field) };
    const box = h("input", { ...attributes, onchange: () => set(box.checked) });
    return h("label.field.tick", {}, box, h("span", {}, field.label), quiet(field.hint));
  },
  players(field, value, set) {
    const names = (text) =>
      text
        .split("\n")
        .map((name) => name.trim())
        .filter(Boolean);
    const box = h("textarea", { rows: 5, oninput: () => set(names(box.value)) }, [...value].join("\n"));
    return labelled({ ...field, hint: field.hint || "One name to a line, clockwise." }, box);
  },
  card(field, value, set) {
    const draw = (chosen) =>
      keypad({ ...field, value: chosen }, (card) => (set(card), box.replaceChildren(draw(card))));
    const box = h("div.wide", {}, draw(value));
    return box;
  },
};

/** A phone's number pad has no signs, and a number may be a sum. */
function signs(within) {
  let last;
  within.addEventListener("focusin", ({ target }) => target.inputMode === "numeric" && (last = target));
  function type(sign) {
    const input = last ?? within.querySelector("[inputmode]");
    input.focus();
    input.setRangeText(sign, input.selectionStart, input.selectionEnd, "end");
    input.dispatchEvent(new Event("input"));
  }
  const key = (sign, shown, name) =>
    h(
      "button",
      {
        type: "button",
        "aria-label": name,
        onpointerdown: (event) => event.preventDefault(),
        onclick: () => type(sign),
      },
      shown,
    );
  return h("div.signs", {}, key("-", "−", "Minus"), key("+", "+", "Plus"));
}

/** `set(n, value)` hears of each change to field `n`. */
export function inputs(fields, values, set) {
  const all = h("div.fields");
  let line;
  fields.forEach((field, n) => {
    if (!field.row || field.row !== fields[n - 1]?.row) {
      const hints = fields.filter(({ row, hint }) => row === field.row && hint).map(({ hint }) => h("small", {}, hint));
      line = all.appendChild(h("div.line", {}, field.row && h("h3", {}, field.row, hints)));
    }
    line.append(KINDS[field.kind](field.row ? { ...field, hint: "" } : field, values[n], (value) => set(n, value)));
  });
  if (fields.some((field) => field.kind === "number")) all.append(signs(all));
  return all;
}

export function filled(form, values) {
  const changes = {};
  form.fields.forEach(({ name, key }, n) => {
    changes[name] = key === null ? values[n] : { ...changes[name], [key]: values[n] };
  });
  return { ...form.command, ...changes };
}
