// The camera's page: it opens the rear camera, keeps it running, and shows what the computer reads.

import { isAwake, keepAwake } from "./awake.js";
import { Capture } from "./capture.js";
import { spoken, written } from "./cards.js";
import { $, h, say } from "./dom.js";
import { lenses, openLens, PICTURE } from "./lens.js";
import { ask } from "./link.js";
import { remember } from "./memory.js";
import { Outbox } from "./outbox.js";

const TAKEN = 409; // the status with which the computer asks whether to take over
const MAY_DIM = "A locked screen stops the camera. Keep it on, or turn auto-lock off.";
const LONGEST_SIDE = 1920;
const FAILURES = {
  NotAllowedError: "The browser may not use the camera. Allow it in this site's settings.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app is using the camera.",
};

const video = $("video");
let track = null;
let capture = null;
let failure = ""; // why the camera gives no picture
let refusal = ""; // why the computer would not have this phone as its camera
let opening = false;
let sending = false;
let asking = false; // whether to take over
const outbox = new Outbox(() => (capture = null));

function frame(now, { captureTime }) {
  video.requestVideoFrameCallback(frame);
  if (!outbox.wanted || track?.readyState !== "live" || track.muted || !video.videoWidth) return;
  const time = (captureTime ?? now) / 1000;
  const scale = Math.min(LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight), 1);
  const size = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (capture && String(size) !== String(capture.size)) outbox.restart(); // the phone was turned
  const patch = (capture ??= new Capture(...size)).take(video, time);
  if (patch) outbox.add(patch);
}

async function offerLenses() {
  const all = await lenses();
  $("#lens").replaceChildren(...all.map(({ label }) => h("option", { value: label, selected: label === track.label }, label)));
  $("#lens").hidden = all.length < 2;
}

async function open() {
  if (opening || document.hidden) return;
  opening = true;
  try {
    if (track?.readyState !== "live") {
      video.srcObject = await openLens();
      [track] = video.srcObject.getVideoTracks();
      outbox.restart(); // another lens shows the table otherwise
      track.onended = () => setTimeout(open, 1000);
      track.onunmute = () => outbox.restart();
      $("#torch").ariaPressed = "false";
      await offerLenses();
    }
    await video.play();
    $("#torch").hidden = !track.getCapabilities?.().torch;
    failure = "";
  } catch (error) {
    failure = FAILURES[error.name] ?? "The camera did not start.";
  }
  opening = false;
  $("#retry").hidden = !failure;
}

function mark({ cards = [], area }) {
  const canvas = $("canvas");
  [canvas.width, canvas.height] = capture?.size ?? [1, 1];
  const [pen, unit] = [canvas.getContext("2d"), Math.max(canvas.width, canvas.height) / 400];
  if (area) {
    pen.fillStyle = "#000a";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.clearRect(area[0], area[1], area[2] - area[0], area[3] - area[1]);
  }
  Object.assign(pen, { lineWidth: unit, strokeStyle: "#3ddc97", font: `bold ${14 * unit}px system-ui`, textBaseline: "bottom" });
  for (const { card, box: [x0, y0, x1, y1] } of cards) {
    pen.strokeRect(x0, y0, x1 - x0, y1 - y0);
    pen.fillStyle = "#000c";
    pen.fillRect(x0, y0 - 17 * unit, pen.measureText(written(card)).width + 4 * unit, 16 * unit);
    pen.fillStyle = "#fff";
    pen.fillText(written(card), x0 + 2 * unit, y0 - unit);
  }
  canvas.setAttribute("aria-label", `Reading: ${cards.map(({ card }) => spoken(card)).join(", ") || "no cards"}`);
}

/** `offer` is the id of the button that would make this phone the camera, if one is to be shown. */
function show(status, warning, offer) {
  const dimming = navigator.wakeLock ? "" : "This browser cannot keep the screen on. Turn auto-lock off.";
  const mayDim = Boolean(navigator.wakeLock) && !isAwake() && !offer;
  say($("#status"), failure ? "No picture" : status);
  say($("#warning"), failure || (offer && refusal) || warning || dimming || (mayDim ? MAY_DIM : ""));
  for (const id of ["use", "take-over"]) $(`#${id}`).hidden = offer !== id || Boolean(failure);
  $("#awake").hidden = !mayDim;
}

function replied(reply) {
  if (reply.watched) show(reply.status || "Lay a few cards where the tricks will fall.", reply.warning);
  else show("The computer is not using this phone", "", "use");
  mark(reply);
}

function failed({ status, message }) {
  if (status === TAKEN) show(message, "", "take-over");
  else if (status) show("Not sending", message);
  else if (navigator.onLine) show("Reconnecting…", "The computer does not answer. Trickwatch may have been closed, or be on another network.");
  else show("Reconnecting…", "Check this phone's Wi-Fi.");
  mark({});
  if (status === 401) track?.stop();
}

async function send() {
  if (sending) return;
  sending = true;
  // While the question of a takeover is on the screen, the replies to frames must not replace it.
  await outbox.pump((reply) => asking || replied(reply), failed);
  sending = false;
}

/** Asks to be the camera. Where there is one already, the computer answers with a question, until `takeOver` is "yes". */
async function claim(takeOver) {
  asking = false;
  try {
    ({ refusal } = await (await ask("/camera", { takeOver }, { body: "" })).json());
  } catch (error) {
    asking = error.status === TAKEN;
    refusal = asking ? "" : error.message;
    if (asking) return failed(error);
  }
  send();
}

async function stop() {
  track?.stop();
  outbox.restart();
  await ask("/camera/stop", {}, { body: "", within: 2000 }).catch(() => {});
  location.replace("/");
}

$("#use").onclick = () => claim("no");
$("#take-over").onclick = () => claim("yes");
$("#retry").onclick = open;
$("#lens").onchange = ({ target }) => {
  remember("lens", target.value);
  track.stop();
  open();
};
$("#torch").onclick = async () => {
  const torch = $("#torch").ariaPressed !== "true";
  await track.applyConstraints({ ...PICTURE, advanced: [{ torch }] });
  $("#torch").ariaPressed = String(torch);
};
$("#stop").onclick = stop;
// A phone's clock may stand still while it is locked, so what follows is timed afresh.
document.addEventListener("visibilitychange", () => !document.hidden && (outbox.restart(), open()));

const chosenJustNow = new URLSearchParams(location.search).has("start"); // and not reloaded
history.replaceState(null, "", location.pathname + location.hash);
keepAwake(true);
video.requestVideoFrameCallback(frame);
await open();
if (chosenJustNow && !failure) claim("no");
else send();
