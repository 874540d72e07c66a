// Talks to the computer: requests that carry the token, and the stream of states.

import { recall, remember } from "./memory.js";
import { accepted, refused, token } from "./token.js";

const SILENT_FOR = 5000; // ms without a heartbeat, after which the page is out of date
const RETRY_AFTER = 1000;
const ANSWER_WITHIN = 15000;
const NEWS_BEGINS = "data: ";
const CLOSING = "event: closed"; // the computer's last word, when it stops serving on purpose

// The statuses of refusals.
export const NOT_REACHED = 0;
export const NOT_PAIRED = 401;
export const CAMERA_IS_TAKEN = 409;
const TOO_MANY_REQUESTS = 429;

/**
 * What the computer sends at each change. A page that has only the scoreboard gets the part of the state that
 * phones/scoreboard.py names.
 * @typedef {object} News
 * @property {string} serverId ids of pictures and cues begin again when this changes
 * @property {boolean} viewOnly
 * @property {boolean} scoreboardOnly
 * @property {Record<string, number>} ports by scheme
 * @property {companion.State} state
 */
/** @typedef {Partial<companion.Reply> & {mayPass?: boolean}} Reply `mayPass` if another try may succeed */

export function randomId() {
  const numbers = [...crypto.getRandomValues(new Uint32Array(2))];
  return numbers.map((number) => number.toString(36)).join("");
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

const tab = randomId(); // two tabs are two screens
if (!recall("phone")) remember("phone", randomId());

let outOfDate = ""; // while the stream of states is broken, what to say to a tap
let closedOnPurpose = false;
const stream = new EventTarget(); // "settled" when it is back, or never will be

/** A request that the computer refused, or that did not reach it. Its message is a sentence. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} reason
   */
  constructor(status, reason) {
    const stop = /[.?!]$/.test(reason) ? "" : ".";
    super(reason[0].toUpperCase() + reason.slice(1) + stop);
    this.status = status;
    this.mayPass = status === NOT_REACHED || status === TOO_MANY_REQUESTS;
  }
}

/** Why the computer cannot be reached, as far as this phone can tell. */
function causeOfSilence() {
  if (!navigator.onLine) return "This phone has no network. Check its Wi-Fi.";
  if (closedOnPurpose) return "Trickwatch was closed on the computer, or its phones were turned off.";
  return "The computer does not answer. It may be asleep or on another network, or Trickwatch may have been closed.";
}

/**
 * Any other error, such as a reply that broke off, counts as no answer.
 * @param {unknown} error
 */
export function asRefusal(error) {
  return error instanceof Refusal ? error : new Refusal(NOT_REACHED, causeOfSilence());
}

/**
 * Makes a request, which is a POST if it has a body. Throws a Refusal unless it succeeds.
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {{body?: BodyInit, within?: number, signal?: AbortSignal}} options `within` is in ms; a `signal` replaces it
 * @returns {Promise<Response>}
 */
export async function ask(path, query = {}, options = {}) {
  const { body, within = ANSWER_WITHIN, signal = AbortSignal.timeout(within) } = options;
  const parameters = new URLSearchParams({ phone: recall("phone"), player: recall("player"), ...query });
  const offered = token();
  const method = body === undefined ? "GET" : "POST";
  const headers = { Authorization: `Bearer ${offered}` };
  let response;
  try {
    response = await fetch(`${path}?${parameters}`, { method, headers, signal, body });
  } catch (error) {
    throw asRefusal(error);
  }
  if (response.ok) {
    accepted(offered);
    return response;
  }
  if (response.status === NOT_PAIRED && refused(offered)) return ask(path, query, options);
  const { error = "the computer refused that" } = await response.json().catch(() => ({}));
  throw new Refusal(response.status, error);
}

/** @param {number} within ms */
function streamSettled(within) {
  return new Promise((resolve) => {
    stream.addEventListener("settled", resolve, { once: true });
    setTimeout(resolve, within);
  });
}

/**
 * Sends a command or a photograph, and gives the companion's reply. A failure on the way comes as a refusal too.
 * A page that is out of date sends no command. A photograph waits for it, since Android drops the connection
 * while its picker is open.
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {string | Blob} body
 * @returns {Promise<Reply>}
 */
export async function post(path, query, body, within = ANSWER_WITHIN) {
  if (outOfDate && body instanceof Blob) await streamSettled(within);
  if (outOfDate) return { refusal: outOfDate, mayPass: true };
  try {
    const response = await ask(path, query, { body, within });
    return await response.json();
  } catch (error) {
    const { status, message, mayPass } = asRefusal(error);
    if (status === NOT_REACHED) return { refusal: `${message} Check whether that went in.`, mayPass };
    return { refusal: message, mayPass };
  }
}

/**
 * Reads server-sent events until their stream ends. Of those that come together, only the newest is passed on.
 * @param {Response} response
 * @param {() => void} heard is called at each sign of life
 * @param {(news: News) => void} received
 */
async function readEvents(response, heard, received) {
  const reader = /** @type {ReadableStream} */ (response.body).getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  while (true) {
    const { done, value } = await reader.read();
    if (done) return;
    const events = (unfinished + decoder.decode(value, { stream: true })).split("\n\n");
    unfinished = events.pop() ?? "";
    const newest = events.findLast((event) => event.startsWith(NEWS_BEGINS));
    if (newest) received(JSON.parse(newest.slice(NEWS_BEGINS.length)));
    closedOnPurpose = events.includes(CLOSING);
    heard();
  }
}

/**
 * Follows the state for as long as the page lives, or until the phone is forgotten.
 * @param {(news: News) => void} received
 * @param {(refusal: Refusal) => void} lost is called whenever there is no state to be had
 */
export async function listen(received, lost) {
  let request = new AbortController();
  let silence = 0; // the timer that gives up on the request
  let lastHeard = Date.now();

  function heard() {
    lastHeard = Date.now();
    clearTimeout(silence);
    silence = setTimeout(() => request.abort(), SILENT_FOR);
  }

  /** @param {News} news */
  function upToDate(news) {
    outOfDate = "";
    received(news);
    stream.dispatchEvent(new Event("settled"));
  }

  // Timers stand still while a phone sleeps, so waking is told by the clock.
  document.addEventListener("visibilitychange", () => {
    if (Date.now() - lastHeard > SILENT_FOR) request.abort();
  });
  addEventListener("offline", () => request.abort());

  while (true) {
    request = new AbortController();
    heard();
    try {
      const response = await ask("/events", { phone: tab }, { signal: request.signal });
      await readEvents(response, heard, upToDate);
    } catch (error) {
      request.abort();
      const refusal = asRefusal(error);
      outOfDate = `That was not sent. ${refusal.message}`;
      lost(refusal);
      if (refusal.status === NOT_PAIRED) break;
      await sleep(RETRY_AFTER);
    }
  }
  stream.dispatchEvent(new Event("settled"));
}
