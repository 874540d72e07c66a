// Turns the video into patches: a JPEG of what changed in each frame, within a budget of bytes.

import { Changes, union } from "./changes.js";

const EVERY = 0.062; // seconds between frames, as the tracker looks
const STILL_EVERY = 0.25; // between the empty frames that say that nothing moves
const SETTLED_AFTER = 0.4; // then all that moved is sent once more: focus comes late, and the grid cannot see it
const BYTES_A_SECOND = 850_000; // with the headers, under 7 Mbit/s
const SAVED = 600_000; // of the budget, at most
const [POOREST, FINEST] = [0.55, 0.85];

function canvas(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", { alpha: false, willReadFrequently: true });
}

export class Capture {
  constructor(width, height) {
    this.size = [width, height];
    this.whole = canvas(width, height);
    this.part = canvas(1, 1);
    this.changes = new Changes(width, height);
    this.looked = this.given = this.moved = -Infinity;
    this.unsettled = null;
    this.budget = SAVED;
  }

  /** The patch for the frame that was captured at `time`, or null if none is due. */
  take(video, time) {
    const budget = Math.min(this.budget + (time - this.looked) * BYTES_A_SECOND, SAVED);
    if (time - this.looked < EVERY || budget < 0) return null;
    [this.looked, this.budget] = [time, budget];
    this.whole.drawImage(video, 0, 0, ...this.size);
    let box = this.changes.since(this.whole.canvas);
    if (box) [this.moved, this.unsettled] = [time, union(this.unsettled, box)];
    else if (time - this.moved > SETTLED_AFTER) [box, this.unsettled] = [this.unsettled, null];
    if (!box && !this.unsettled && time - this.given < STILL_EVERY) return null;
    this.given = time;
    const jpeg = box ? this.encoded(box) : new Uint8Array();
    this.budget -= jpeg.length;
    return { time, size: this.size, at: box?.slice(0, 2) ?? [0, 0], jpeg };
  }

  /** At once: `toBlob` waits for an idle moment, which a busy phone may not have for a second. */
  encoded([x0, y0, x1, y1]) {
    Object.assign(this.part.canvas, { width: x1 - x0, height: y1 - y0 });
    this.part.drawImage(this.whole.canvas, -x0, -y0);
    const quality = POOREST + ((FINEST - POOREST) * this.budget) / SAVED;
    const text = atob(this.part.canvas.toDataURL("image/jpeg", quality).split(",")[1]);
    const bytes = new Uint8Array(text.length);
    for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
    return bytes;
  }
}
