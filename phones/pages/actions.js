// @ts-nocheck
// biome-ignore-all lint: not yet written out
// Draws the companion's actions and forms, sends their commands, and shows the replies.

import { keypad } from "./cards.js";
import { $, h, present, quiet, toast } from "./dom.js";
import { filled, inputs } from "./fields.js";
import { post, randomId, sleep } from "./link.js";
import { picture } from "./pictures.js";

const RETRY_AFTER = 700; // ms

const dialog = $("dialog");
let queue = Promise.resolve();
let barred = "";
let open = new Set(); // ids of the questions and alerts that wait
let answering = ""; // the one of them that the dialog is about

dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());

/** Why nothing may be sent just now, if that is so. */
export function bar(reason) {
  barred = reason;
  document.body.classList.toggle("barred", Boolean(reason));
}

export function stillOpen(ids) {
  open = new Set(ids);
  if (dialog.open && answering && !open.has(answering) && !dialog.ariaBusy) {
    dialog.close();
    toast("That has been answered.");
  }
}

/** In the order of the taps, however the network hurries or delays each. */
export function request(path, query, body, within) {
  return barred
    ? Promise.resolve({ refusal: barred, mayPass: true })
    : (queue = queue.then(() => post(path, query, body, within)));
}

export function showReply(reply, problem) {
  if (reply.refusal) {
    if (!problem?.parentElement?.offsetParent) return toast(reply.refusal);
    problem.textContent = reply.refusal;
    return problem.scrollIntoView({ block: "nearest" });
  }
  if (problem) problem.textContent = "";
  if (reply.form) showForm(reply.form);
  else if (dialog.contains(problem ?? null)) dialog.close();
  toast(reply.said);
}

/** The command's id makes another try safe: if only the reply was lost, the computer gives it again. */
async function deliver(command) {
  const text = JSON.stringify({ ...command, id: command.id || randomId() });
  let reply = await request("/command", {}, text);
  if (reply.mayPass && !barred) {
    await sleep(RETRY_AFTER);
    reply = await request("/command", {}, text);
  }
  return reply;
}

const sending = new Set();

/** `problem` is where a form shows its refusal. A second tap while the first is on its way does nothing. */
export async function send(command, problem) {
  const text = JSON.stringify(command);
  if (sending.has(text)) return {};
  sending.add(text);
  const { page } = document.body.dataset;
  dialog.ariaBusy = dialog.open ? "true" : null;
  const reply = await deliver(command);
  sending.delete(text);
  dialog.ariaBusy = null;
  showReply(reply, problem);
  stillOpen(open);
  if (!reply.refusal && !reply.form) dispatchEvent(new CustomEvent("done", { detail: { name: command.do, page } }));
  return reply;
}

export function button(action, problem) {
  const attributes = {
    type: "button",
    disabled: !action.command,
    "aria-pressed": action.checked,
    title: action.hint || null,
  };
  return h(
    "button.act",
    { ...attributes, is: { main: action.main, repeats: action.repeats }, onclick: () => send(action.command, problem) },
    action.label,
  );
}

export const buttons = (actions, problem) =>
  actions.length > 0 &&
  h(
    "div.actions",
    { is: { keys: actions.every(({ label }) => label.length <= 5) } },
    actions.map((each) => button(each, problem)),
  );

export const group = ({ label, actions }, problem) =>
  actions.length > 0 &&
  h(
    "div.group",
    { role: "group", "aria-label": label || null },
    label && h("h3", {}, label),
    buttons(actions, problem),
  );

/** `values` begins as the fields' own, and follows what is typed. */
export function formBody(form, values = form.fields.map((field) => field.value)) {
  const problem = h("p.note", { role: "alert" });
  function submit(event) {
    event.preventDefault();
    send(filled(form, values), problem);
  }
  const atATap = !form.verb && form.fields[0];
  return h(
    "form",
    { onsubmit: submit },
    quiet(form.about),
    picture(form.picture, "What the camera saw"),
    atATap
      ? keypad(atATap, (card) => send(filled(form, [card]), problem))
      : inputs(form.fields, values, (n, value) => (values[n] = value)),
    problem,
    form.verb && h("button.act.main.wide", {}, form.verb),
    form.groups.map((each) => group(each, problem)),
  );
}

function showForm(form) {
  const commands = [form.command, ...form.groups.flatMap((each) => each.actions.map((action) => action.command))];
  answering = commands.map((command) => command?.answers).find((id) => open.has(id)) ?? "";
  const close = h("button.plain", { onclick: () => dialog.close() }, "Cancel");
  dialog.replaceChildren(
    h("div", {}, present([h("header", {}, h("h2", { id: "form-title" }, form.title), close), formBody(form)])),
  );
  if (!dialog.open) dialog.showModal();
}
