// Talks to the computer: requests that carry the token, and the stream of states.

import { sentence } from "./dom.js";
import { recall, remember } from "./memory.js";

const SILENT_FOR = 5000; // ms without a heartbeat, after which the page is out of date
const RETRY_AFTER = 1000;

export const randomId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** Whether the page was opened by a link that holds the token, and not reloaded. */
export const invited = location.hash.length > 1;
if (invited) {
  remember("token", location.hash.slice(1).replace(/[^\w-]/g, ""));
  history.replaceState(null, "", location.pathname + location.search);
}
addEventListener("hashchange", () => location.reload());

const tab = randomId(); // two tabs are two screens
if (!recall("phone")) remember("phone", randomId());

export const addressOf = (scheme, port) => `${scheme}://${location.hostname}:${port}/`;

export class Refusal extends Error {
  constructor(status, reason) {
    super(sentence(reason));
    this.status = status; // 0 if the computer was not reached
  }
}

export async function ask(path, query = {}, { within = 15000, ...options } = {}) {
  const asked = new URLSearchParams({ phone: recall("phone"), player: recall("player"), ...query });
  let response;
  try {
    response = await fetch(`${path}?${asked}`, {
      method: "body" in options ? "POST" : "GET",
      headers: { Authorization: `Bearer ${recall("token")}` },
      signal: AbortSignal.timeout(within),
      ...options,
    });
  } catch {
    throw new Refusal(0, "the computer did not answer");
  }
  if (response.ok) return response;
  throw new Refusal(response.status, (await response.json().catch(() => ({}))).error ?? "the computer refused that");
}

/** The companion's reply; a failure on the way comes as a refusal too, `passing` if another try may do. */
export async function post(path, query, body, within) {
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
  let stream, timer;
  let lastHeard = Date.now();
  const heard = () => {
    lastHeard = Date.now();
    clearTimeout(timer);
    timer = setTimeout(() => stream.abort(), SILENT_FOR);
  };
  // Timers stand still while a phone sleeps, so waking is told by the clock.
  document.addEventListener("visibilitychange", () => Date.now() - lastHeard > SILENT_FOR && stream.abort());
  addEventListener("offline", () => stream.abort());
  for (;;) {
    stream = new AbortController();
    heard();
    try {
      await read(await ask("/events", { phone: tab }, { signal: stream.signal }), heard, news);
    } catch (error) {
      stream.abort();
      trouble(error instanceof Refusal ? error : new Refusal(0, "the computer did not answer"));
      if (error.status === 401) return;
      await sleep(RETRY_AFTER);
    }
  }
}
