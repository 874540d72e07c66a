// Talks to the computer: requests that carry the token, and the stream of states.

import { sentence } from "./dom.js";
import { recall, remember } from "./memory.js";
import { accepted, refused, token } from "./token.js";

const SILENT_FOR = 5000; // ms without a heartbeat, after which the page is out of date
const RETRY_AFTER = 1000;
export const OUT_OF_DATE = "Out of date. Reconnecting…";

export const randomId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

const tab = randomId(); // two tabs are two screens
if (!recall("phone")) remember("phone", randomId());

let outOfDate = ""; // while the stream of states is broken, what to say to a tap
const stream = new EventTarget(); // "settled" when it is back, or never will be

export class Refusal extends Error {
  constructor(status, reason) {
    super(sentence(reason));
    this.status = status; // 0 if the computer was not reached
  }
}

export async function ask(path, query = {}, { within = 15000, ...options } = {}) {
  const asked = new URLSearchParams({ phone: recall("phone"), player: recall("player"), ...query });
  const offered = token();
  let response;
  try {
    response = await fetch(`${path}?${asked}`, {
      method: "body" in options ? "POST" : "GET",
      headers: { Authorization: `Bearer ${offered}` },
      signal: AbortSignal.timeout(within),
      ...options,
    });
  } catch {
    throw new Refusal(0, "the computer did not answer");
  }
  if (response.ok) {
    accepted(offered);
    return response;
  }
  if (response.status === 401 && refused(offered)) return ask(path, query, { within, ...options });
  throw new Refusal(response.status, (await response.json().catch(() => ({}))).error ?? "the computer refused that");
}

function settled(within) {
  return new Promise((go) => {
    stream.addEventListener("settled", go, { once: true });
    setTimeout(go, within);
  });
}

/**
 * The companion's reply; a failure on the way comes as a refusal too, `passing` if another try may do.
 * A page that is out of date sends no command. A photograph waits for it, since Android drops the connection while its picker is open.
 */
export async function post(path, query, body, within = 15000) {
  if (outOfDate && body instanceof Blob) await settled(within);
  if (outOfDate) return { refusal: outOfDate, passing: true };
  try {
    return await (await ask(path, query, { body, within })).json();
  } catch (error) {
    return { refusal: error.status ? error.message : "The computer did not answer. Check whether that went in.", passing: !error.status || error.status === 429 };
  }
}

async function read(response, heard, news) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let pending = "";
  for (let part; !(part = await reader.read()).done; ) {
    const events = (pending + decoder.decode(part.value, { stream: true })).split("\n\n");
    pending = events.pop();
    const newest = events.findLast((event) => event.startsWith("data: "));
    if (newest) news(JSON.parse(newest.slice(6)));
    heard();
  }
}

/** Calls `news` with each state, and `trouble` with a Refusal when there is none to be had, for as long as the page lives. */
export async function listen(news, trouble) {
  let request, timer;
  let lastHeard = Date.now();
  function heard() {
    lastHeard = Date.now();
    clearTimeout(timer);
    timer = setTimeout(() => request.abort(), SILENT_FOR);
  }
  function upToDate(state) {
    outOfDate = "";
    news(state);
    stream.dispatchEvent(new Event("settled"));
  }
  // Timers stand still while a phone sleeps, so waking is told by the clock.
  document.addEventListener("visibilitychange", () => Date.now() - lastHeard > SILENT_FOR && request.abort());
  addEventListener("offline", () => request.abort());
  for (;;) {
    request = new AbortController();
    heard();
    try {
      await read(await ask("/events", { phone: tab }, { signal: request.signal }), heard, upToDate);
    } catch (error) {
      request.abort();
      outOfDate = error.status ? error.message : OUT_OF_DATE;
      trouble(error instanceof Refusal ? error : new Refusal(0, "the computer did not answer"));
      if (error.status === 401) break;
      await sleep(RETRY_AFTER);
    }
  }
  stream.dispatchEvent(new Event("settled"));
}
