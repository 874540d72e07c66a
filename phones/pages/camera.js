// The camera's page: it opens the rear camera, keeps it running, and shows what the computer reads.

import { Capture } from "./capture.js";
import { spoken, written } from "./cards.js";
import { $, say } from "./dom.js";
import { addressOf, invited, post } from "./link.js";
import { remember } from "./memory.js";
import { Outbox } from "./outbox.js";

const WANTED = { facingMode: { ideal: "environment" }, width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 30 } };
const LONGEST_SIDE = 1920;
const FAILURES = {
  NotAllowedError: "The browser may not use the camera. Allow it in this site's settings.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app is using the camera.",
};

const video = $("video");
let [track, capture, ports] = [null, null, null];
let [failure, refusal, mayDim, opening] = ["", "", false, false];
const outbox = new Outbox(() => (capture = null));

function frame(now, { captureTime }) {
  video.requestVideoFrameCallback(frame);
  if (!outbox.wanted || track.muted || !video.videoWidth) return;
  const time = (captureTime ?? now) / 1000;
  const scale = Math.min(LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight), 1);
  const size = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (capture && String(size) !== String(capture.size)) outbox.restart(); // the phone was turned
  const patch = (capture ??= new Capture(...size)).take(video, time);
  if (patch) outbox.add(patch);
}

async function open() {
  if (opening || document.hidden) return;
  opening = true;
  try {
    if (track?.readyState !== "live") {
      video.srcObject = await navigator.mediaDevices.getUserMedia({ video: WANTED });
      [track] = video.srcObject.getVideoTracks();
      track.onended = () => setTimeout(open, 1000);
      track.onunmute = () => outbox.restart();
      $("#torch").ariaPressed = "false";
    }
    await video.play();
    $("#torch").hidden = !track.getCapabilities?.().torch;
    failure = "";
  } catch (error) {
    failure = FAILURES[error.name] ?? "The camera did not start.";
  }
  opening = false;
  $("#retry").hidden = !failure;
  mayDim = !(await navigator.wakeLock?.request("screen").catch(() => null));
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

function show(status, warning, offer) {
  say($("#status"), failure ? "No picture" : status);
  say($("#warning"), failure || (offer && refusal) || warning || (mayDim ? "This browser cannot keep the screen on. Turn auto-lock off." : ""));
  $("#use").hidden = !offer || Boolean(failure);
}

function replied(reply) {
  ports = reply.ports;
  if (reply.watched) show(reply.status || "Lay a few cards where the tricks will fall.", reply.warning, false);
  else show("The computer is not using this phone", "", true);
  if (reply.cards) mark(reply);
}

function failed({ status, message }) {
  show(status ? "Not sending" : "Reconnecting…", status ? message : "Check this phone's Wi-Fi.", status === 409);
  mark({});
  if (status === 401) track?.stop();
}

async function claim() {
  ({ refusal } = await post("/camera", {}, ""));
}

$("#use").onclick = claim;
$("#retry").onclick = open;
$("#torch").onclick = async () => {
  const torch = $("#torch").ariaPressed !== "true";
  await track.applyConstraints({ ...WANTED, advanced: [{ torch }] });
  $("#torch").ariaPressed = String(torch);
};
$("#stop").onclick = () => (ports ? location.replace(addressOf("http", ports.http)) : history.back());
// A phone's clock may stand still while it is locked, so what follows is timed afresh.
document.addEventListener("visibilitychange", () => !document.hidden && (outbox.restart(), open()));

remember("player", new URLSearchParams(location.search).get("player") ?? "");
video.requestVideoFrameCallback(frame);
await open();
if (invited && !failure) await claim();
outbox.pump(replied, failed);
