// Turns the video into patches: a JPEG of what changed in each frame, within a budget of bytes.

import { Changes, scratchCanvas, union } from "./changes.js";

const EVERY = 0.062; // seconds between frames, as the tracker looks
const STILL_EVERY = 0.25; // between the empty frames that say that nothing moves
const SETTLED_AFTER = 0.4; // then all that moved is sent once more: focus comes late, and the grid cannot see it
const BYTES_A_SECOND = 850_000; // with the headers, under 7 Mbit/s
const MOST_SAVED = 600_000; // bytes of the budget that a still table saves up
const POOREST_QUALITY = 0.55; // of a JPEG, when the budget is spent
const FINEST_QUALITY = 0.85;

/** @typedef {import("./changes.js").Box} Box */
/**
 * @typedef {object} Patch
 * @property {number} time in seconds
 * @property {number[]} size the whole picture's width and height
 * @property {number[]} at the left and top of the JPEG within it
 * @property {Uint8Array<ArrayBuffer>} jpeg empty where nothing changed
 */

export class Capture {
  /**
   * @param {number} width to which the video is scaled
   * @param {number} height
   */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.whole = scratchCanvas(width, height);
    this.part = scratchCanvas(1, 1);
    this.changes = new Changes(width, height);
    this.lastLook = -Infinity;
    this.lastPatch = -Infinity;
    this.lastMovement = -Infinity;
    /** @type {Box | null} All that has moved since the picture last settled. */
    this.unsettled = null;
    this.budget = MOST_SAVED;
  }

  /**
   * The patch for the frame that was captured at `time`, or null if none is due.
   * @param {CanvasImageSource} video
   * @param {number} time in seconds
   * @returns {Patch | null}
   */
  take(video, time) {
    const sinceLastLook = time - this.lastLook;
    const budget = Math.min(this.budget + sinceLastLook * BYTES_A_SECOND, MOST_SAVED);
    if (sinceLastLook < EVERY || budget < 0) return null;
    this.lastLook = time;
    this.budget = budget;
    this.whole.drawImage(video, 0, 0, this.width, this.height);

    const box = this.boxToSend(time);
    if (!box && !this.unsettled && time - this.lastPatch < STILL_EVERY) return null;
    this.lastPatch = time;
    const size = [this.width, this.height];
    if (!box) return { time, size, at: [0, 0], jpeg: new Uint8Array() };
    const jpeg = this.encoded(box);
    this.budget -= jpeg.length;
    return { time, size, at: [box.left, box.top], jpeg };
  }

  /**
   * What has just changed; or, once the picture has settled, all that moved before.
   * @param {number} time
   */
  boxToSend(time) {
    const changed = this.changes.since(this.whole.canvas);
    if (changed) {
      this.lastMovement = time;
      this.unsettled = union(this.unsettled, changed);
      return changed;
    }
    if (time - this.lastMovement <= SETTLED_AFTER) return null;
    const settled = this.unsettled;
    this.unsettled = null;
    return settled;
  }

  /**
   * A JPEG of one box, made at once: `toBlob` waits for an idle moment, which a busy phone may not have for a second.
   * @param {Box} box
   */
  encoded({ left, top, right, bottom }) {
    this.part.canvas.width = right - left;
    this.part.canvas.height = bottom - top;
    this.part.drawImage(this.whole.canvas, -left, -top);
    const quality = POOREST_QUALITY + (FINEST_QUALITY - POOREST_QUALITY) * (this.budget / MOST_SAVED);
    const [, base64] = this.part.canvas.toDataURL("image/jpeg", quality).split(",");
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
    return bytes;
  }
}
