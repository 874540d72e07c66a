// The camera's page: it opens the rear camera, keeps it running, and shows what the computer reads.

import { largeButton } from "./actions.js";
import { isAwake, keepAwake } from "./awake.js";
import { Capture } from "./capture.js";
import { find, h, region, say } from "./dom.js";
import { lenses, openLens, PICTURE } from "./lens.js";
import { ask, asRefusal, CAMERA_IS_TAKEN, NOT_PAIRED, NOT_REACHED } from "./link.js";
import { remember } from "./memory.js";
import { Outbox } from "./outbox.js";
import { drawMarks } from "./viewfinder.js";

const LONGEST_SIDE = 1920; // pixels of what is sent
const REOPEN_AFTER = 1000; // ms, when the camera has stopped by itself
const STOP_WITHIN = 2000;
/** @type {Record<string, string>} By the name of the browser's error. */
const FAILURES = {
  NotAllowedError: "The browser may not use the camera. Allow it in this site's settings.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "Another app is using the camera.",
};

const video = /** @type {HTMLVideoElement} */ (find("video"));
const canvas = /** @type {HTMLCanvasElement} */ (find("canvas"));
const lensChoice = /** @type {HTMLSelectElement} */ (find("#lens"));
const torch = find("#torch");
const starting = region("div.stack", largeButton); // so that the phone which is the camera can end the set-up
find("footer").prepend(starting);

/** @type {MediaStreamTrack | null} */
let track = null;
/** @type {Capture | null} It is null until the first frame of a run. */
let capture = null;
let cameraFailure = ""; // why the camera gives no picture
let claimRefusal = ""; // why the computer would not have this phone as its camera
let opening = false;
let sending = false;
let askingToTakeOver = false;

const outbox = new Outbox(() => {
  capture = null;
});

const cameraIsOpen = () => track?.readyState === "live";

/** @type {VideoFrameRequestCallback} */
function takeFrame(now, { captureTime }) {
  video.requestVideoFrameCallback(takeFrame);
  if (!outbox.wanted || !cameraIsOpen() || track?.muted || !video.videoWidth) return;
  const scale = Math.min(LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight), 1);
  const width = Math.round(video.videoWidth * scale);
  const height = Math.round(video.videoHeight * scale);
  const phoneWasTurned = capture && (capture.width !== width || capture.height !== height);
  if (phoneWasTurned) outbox.restart();
  capture ??= new Capture(width, height);
  const patch = capture.take(video, (captureTime ?? now) / 1000);
  if (patch) outbox.add(patch);
}

async function offerLenses() {
  const all = await lenses();
  const options = all.map(({ label }) => h("option", { value: label, selected: label === track?.label }, label));
  lensChoice.replaceChildren(...options);
  lensChoice.hidden = all.length < 2;
}

async function startTrack() {
  const stream = await openLens();
  video.srcObject = stream;
  [track] = stream.getVideoTracks();
  outbox.restart(); // another lens shows the table otherwise
  track.onended = () => setTimeout(openCamera, REOPEN_AFTER);
  track.onunmute = () => outbox.restart();
  torch.setAttribute("aria-pressed", "false");
  await offerLenses();
}

function hasTorch() {
  const capabilities = /** @type {{torch?: boolean} | undefined} */ (track?.getCapabilities?.());
  return Boolean(capabilities?.torch);
}

async function openCamera() {
  if (opening || document.hidden) return;
  opening = true;
  try {
    if (!cameraIsOpen()) await startTrack();
    await video.play();
    torch.hidden = !hasTorch();
    cameraFailure = "";
  } catch (error) {
    cameraFailure = FAILURES[/** @type {Error} */ (error).name] ?? "The camera did not start.";
  }
  opening = false;
  find("#retry").hidden = !cameraFailure;
}

/**
 * Shows how things stand, and of all that is wrong, what matters most.
 * @param {string} status
 * @param {string} warning
 * @param {"use" | "take-over" | ""} offer the id of the button that would make this phone the camera
 */
function show(status, warning, offer = "") {
  const mayLock = Boolean(navigator.wakeLock) && !isAwake() && !offer;
  const warnings = [cameraFailure];
  if (offer) warnings.push(claimRefusal);
  warnings.push(warning);
  if (!navigator.wakeLock) warnings.push("This browser cannot keep the screen on. Turn auto-lock off.");
  if (mayLock) warnings.push("A locked screen stops the camera. Keep it on, or turn auto-lock off.");
  say(find("#status"), cameraFailure ? "No picture" : status);
  say(find("#warning"), warnings.find(Boolean) ?? "");
  for (const id of ["use", "take-over"]) find(`#${id}`).hidden = offer !== id || Boolean(cameraFailure);
  find("#awake").hidden = !mayLock;
}

/** @param {import("./outbox.js").FramesReply} reply */
function showReply(reply) {
  if (askingToTakeOver) return; // the question stays on the screen
  if (reply.watched) show(reply.status || "Lay a few cards where the tricks will fall.", reply.warning);
  else show("The computer is not using this phone", "", "use");
  starting.show(reply.start?.command && reply.start);
  document.body.dataset.asking = reply.asking;
  drawMarks(canvas, capture ?? { width: 1, height: 1 }, reply);
}

/** @param {import("./link.js").Refusal} refusal */
function showRefusal({ status, message }) {
  if (status === CAMERA_IS_TAKEN) {
    show(message, "", "take-over");
  } else {
    show(status === NOT_REACHED ? "Reconnecting…" : "Not sending", message);
  }
  starting.show(null);
  drawMarks(canvas, { width: 1, height: 1 }, {});
  if (status === NOT_PAIRED) track?.stop();
}

async function sendFrames() {
  if (sending) return;
  sending = true;
  await outbox.keepSending(showReply, showRefusal);
  sending = false;
}

/**
 * Asks to be the camera. Where there is one already, the computer answers with a question, until the user agrees.
 * @param {"yes" | "no"} takeOver
 */
async function claim(takeOver) {
  askingToTakeOver = false;
  try {
    const response = await ask("/camera", { takeOver }, { body: "" });
    claimRefusal = (await response.json()).refusal;
  } catch (error) {
    const refusal = asRefusal(error);
    if (refusal.status === CAMERA_IS_TAKEN) {
      askingToTakeOver = true;
      claimRefusal = "";
      showRefusal(refusal);
      return;
    }
    claimRefusal = refusal.message;
  }
  sendFrames();
}

async function stop() {
  track?.stop();
  outbox.restart();
  await ask("/camera/stop", {}, { body: "", within: STOP_WITHIN }).catch(() => {});
  location.replace("/");
}

function changeLens() {
  remember("lens", lensChoice.value);
  track?.stop();
  openCamera();
}

async function switchTorch() {
  const on = torch.getAttribute("aria-pressed") !== "true";
  const light = /** @type {MediaTrackConstraintSet} */ ({ torch: on });
  await track?.applyConstraints({ ...PICTURE, advanced: [light] });
  torch.setAttribute("aria-pressed", String(on));
}

/** A phone's clock may stand still while it is locked, so what follows is timed afresh. */
function resumeIfSeen() {
  if (document.hidden) return;
  outbox.restart();
  openCamera();
}

find("#use").onclick = () => claim("no");
find("#take-over").onclick = () => claim("yes");
find("#retry").onclick = openCamera;
find("#stop").onclick = stop;
lensChoice.onchange = changeLens;
torch.onclick = switchTorch;
document.addEventListener("visibilitychange", resumeIfSeen);

const chosenJustNow = new URLSearchParams(location.search).has("start"); // and not reloaded
history.replaceState(null, "", location.pathname + location.hash);
keepAwake(true);
video.requestVideoFrameCallback(takeFrame);
await openCamera();
if (chosenJustNow && !cameraFailure) claim("no");
else sendFrames();
