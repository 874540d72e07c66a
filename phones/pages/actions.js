// Draws the companion's actions and forms, sends their commands, and shows the replies.

import { keypad } from "./cards.js";
import { dialog, showDialog } from "./dialog.js";
import { h } from "./dom.js";
import { filled, inputs } from "./fields.js";
import { post, randomId, sleep } from "./link.js";
import { picture } from "./pictures.js";
import { toast } from "./toast.js";

const RETRY_AFTER = 700; // ms
const LONGEST_KEY = 5; // letters; where no label is longer, the buttons are small keys in a grid

/** @typedef {import("./link.js").Reply} Reply */
/** @typedef {Pick<companion.Action, "label" | "command"> & Partial<companion.Action>} Action */
/** @typedef {{label: string, actions: Action[], apart?: boolean}} Group */

/** @type {Promise<Reply>} */
let lastRequest = Promise.resolve({});
let barredBecause = "";
/** @type {Set<string>} The ids of the questions and alerts that wait. */
let openQuestions = new Set();
/** @type {Set<string>} Commands that are on their way, as JSON. */
const beingSent = new Set();
/** @type {((command: companion.Command, sentFrom: string) => void)[]} */
const doneListeners = [];

/**
 * Says why nothing may be sent just now, or with "" that anything may.
 * @param {string} reason
 */
export function bar(reason) {
  barredBecause = reason;
  document.body.classList.toggle("barred", Boolean(reason));
}

/** @param {string[]} ids of the questions and alerts that wait */
export function noteOpenQuestions(ids) {
  openQuestions = new Set(ids);
  closeIfAnsweredElsewhere();
}

function closeIfAnsweredElsewhere() {
  const { answers } = dialog.dataset;
  if (!dialog.open || !answers || openQuestions.has(answers) || dialog.hasAttribute("aria-busy")) return;
  dialog.close();
  toast("That has been answered.");
}

/**
 * Listens for this phone's commands that have been carried out.
 * @param {(typeof doneListeners)[number]} listener is given the command, and the name of the page that sent it
 */
export function whenDone(listener) {
  doneListeners.push(listener);
}

/**
 * Posts in the order of the taps, however the network hurries or delays each.
 * @type {typeof post}
 */
export function request(path, query, body, within) {
  if (barredBecause) return Promise.resolve({ refusal: barredBecause, mayPass: true });
  lastRequest = lastRequest.then(() => post(path, query, body, within));
  return lastRequest;
}

/**
 * @param {string} refusal
 * @param {HTMLElement} [problem]
 */
function showRefusal(refusal, problem) {
  if (problem?.parentElement?.offsetParent) {
    problem.textContent = refusal;
    problem.scrollIntoView({ block: "center" });
  } else {
    toast(refusal);
  }
}

/**
 * @param {Reply} reply
 * @param {HTMLElement} [problem] where the form that was sent shows a refusal
 */
export function showReply(reply, problem) {
  if (reply.refusal) {
    showRefusal(reply.refusal, problem);
    return;
  }
  if (problem) problem.textContent = "";
  if (reply.form) showForm(reply.form);
  else if (problem && dialog.contains(problem)) dialog.close();
  toast(reply.said);
}

/**
 * The command's id makes another try safe: if only the reply was lost, the computer gives it again.
 * @param {companion.Command} command
 */
async function deliver(command) {
  const text = JSON.stringify({ ...command, id: command.id || randomId() });
  const reply = await request("/command", {}, text);
  if (!reply.mayPass || barredBecause) return reply;
  await sleep(RETRY_AFTER);
  return request("/command", {}, text);
}

/**
 * Sends a command, and shows the reply. A second tap while the first is on its way does nothing.
 * @param {companion.Command | null} command
 * @param {HTMLElement} [problem] where its form shows a refusal
 */
export async function send(command, problem) {
  const text = JSON.stringify(command);
  if (!command || beingSent.has(text)) return;
  const sentFrom = document.body.dataset.page ?? "";
  beingSent.add(text);
  if (dialog.open) dialog.setAttribute("aria-busy", "true");
  const reply = await deliver(command);
  dialog.removeAttribute("aria-busy");
  beingSent.delete(text);
  showReply(reply, problem);
  closeIfAnsweredElsewhere();
  if (reply.refusal || reply.form) return;
  for (const listener of doneListeners) listener(command, sentFrom);
}

/**
 * @param {Action} action
 * @param {HTMLElement} [problem]
 */
export function button(action, problem) {
  const attributes = {
    type: "button",
    disabled: !action.command,
    "aria-pressed": action.checked,
    title: action.hint || null,
    is: { main: action.main, repeats: action.repeats },
    onclick: () => send(action.command, problem),
  };
  return h("button.act", attributes, h("span", {}, action.label));
}

/**
 * A button with its hint as a second line.
 * @param {Action} action
 * @param {HTMLElement} [problem]
 */
export function hintedButton(action, problem) {
  const element = button(action, problem);
  element.removeAttribute("title");
  if (action.hint) element.append(" ", h("small", {}, action.hint));
  return element;
}

/**
 * The one large button of a moment.
 * @param {Action} action
 */
export function largeButton(action) {
  const element = button({ ...action, main: true });
  element.classList.add("large");
  return element;
}

/**
 * Those that a phone can send. The others cannot be done just now, or are for the computer alone.
 * @template {Action} T
 * @param {T[]} actions
 */
export const available = (actions) => actions.filter((action) => action.command);

/**
 * @param {Action[]} actions
 * @param {HTMLElement} [problem]
 */
export function buttons(actions, problem) {
  if (actions.length === 0) return null;
  const keys = actions.every(({ label }) => label.length <= LONGEST_KEY);
  const draw = keys ? button : hintedButton;
  const all = actions.map((action) => draw(action, problem));
  return h("div.actions", { is: { keys } }, all);
}

/**
 * @param {Group} group
 * @param {HTMLElement} [problem]
 */
export function group({ label, actions, apart }, problem) {
  if (actions.length === 0) return null;
  const attributes = { role: "group", "aria-label": label || null, is: { apart } };
  return h("div.group", attributes, label && h("h3", {}, label), buttons(actions, problem));
}

/**
 * A form's fields and choices, and the button that sends it.
 * @param {companion.Form} form
 * @param {companion.Field["value"][]} values one for each field; they follow what is typed
 */
export function formBody(form, values = form.fields.map((field) => field.value)) {
  const problem = h("p.note", { role: "alert" });
  const sentByACard = !form.verb && form.fields.length > 0;
  const fields = sentByACard
    ? keypad(form.fields[0], (card) => send(filled(form, [card]), problem))
    : inputs(form.fields, values);

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    send(filled(form, values), problem);
  }

  return h(
    "form",
    { onsubmit: submit },
    form.about && h("p.about", {}, form.about),
    picture(form.picture, "What the camera saw"),
    fields,
    problem,
    form.verb && h("button.act.main.large.submit", {}, form.verb),
    form.groups.map((each) => group(each, problem)),
  );
}

/** @param {companion.Form} form */
function showForm(form) {
  const others = form.groups.flatMap(({ actions }) => actions.map((action) => action.command));
  const answers = [form.command, ...others].map((command) => command?.answers).find((id) => openQuestions.has(id));
  showDialog(form.title, formBody(form), answers);
  const first = dialog.querySelector("input, select, textarea");
  if (first instanceof HTMLInputElement && first.type === "text" && !first.value) first.focus();
}

/**
 * Offers some actions in the dialog, where the page has no room for them.
 * @param {string} title
 * @param {Action[]} actions
 */
export function offer(title, actions) {
  const problem = h("p.note", { role: "alert" });
  showDialog(title, h("div.stack", {}, problem, buttons(actions, problem)));
}
