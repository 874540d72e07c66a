// Sends patches in order, and holds them through a short drop of the network. phones/patches.py has the format.

import { ask, asRefusal, CAMERA_IS_TAKEN, NOT_PAIRED, randomId, sleep } from "./link.js";

const HELD_SECONDS = 15; // of a drop; a longer one is a gap
const BATCH_BYTES = 1_000_000;
const BATCH_FRAMES = 150;
const BUSY_EVERY = 100; // ms between requests while the picture changes
const IDLE_EVERY = 500;
const CHECK_EVERY = 25;
const ANSWER_WITHIN = 5000;

/** @typedef {import("./capture.js").Patch} Patch */
/**
 * What the computer answers to a batch of frames.
 * @typedef {object} FramesReply
 * @property {boolean} watched it wants this phone's frames
 * @property {boolean} restart it could not follow them, so a new run must begin
 * @property {string} status
 * @property {string} warning
 * @property {string} asking what kind of thing asks at the table, if any
 * @property {companion.Action | null} start during the set-up, what starts the game
 * @property {{card: string, box: number[]}[]} cards those being read
 * @property {number[]} [area] the playing area
 */

/** A run is patches that follow one another with none missing. It begins with a whole picture. */
export class Outbox {
  wanted = false; // the computer is taking this phone's frames
  run = randomId();
  nextNumber = 0;
  /** @type {(Patch & {n: number})[]} */
  waiting = [];

  /** @param {() => void} runEnded is called when the next patch must be a whole picture */
  constructor(runEnded) {
    this.runEnded = runEnded;
  }

  restart() {
    this.run = randomId();
    this.nextNumber = 0;
    this.waiting = [];
    this.runEnded();
  }

  /** @param {Patch} patch */
  add(patch) {
    this.waiting.push({ ...patch, n: this.nextNumber });
    this.nextNumber += 1;
    if (patch.time - this.waiting[0].time > HELD_SECONDS) this.restart();
  }

  /** The oldest patches, as many as one request may carry. */
  nextBatch() {
    const batch = [];
    let bytes = 0;
    for (const patch of this.waiting.slice(0, BATCH_FRAMES)) {
      bytes += patch.jpeg.length;
      if (bytes > BATCH_BYTES && batch.length > 0) break;
      batch.push(patch);
    }
    return batch;
  }

  /** Sends one batch, which may be empty. Its patches go on waiting until the computer has them. */
  async deliver() {
    const { run } = this;
    const batch = this.nextBatch();
    const frames = batch.map(({ n, time, size, at, jpeg }) => {
      return { n, time: Number(time.toFixed(3)), size, at, bytes: jpeg.length };
    });
    const body = new Blob([JSON.stringify({ run, frames }), "\n", ...batch.map(({ jpeg }) => jpeg)]);
    const response = await ask("/frames", {}, { body, within: ANSWER_WITHIN });
    /** @type {FramesReply} */
    const reply = await response.json();
    this.wanted = reply.watched;
    if (run !== this.run) return reply; // another run began meanwhile
    if (reply.restart) this.restart();
    else this.waiting.splice(0, batch.length);
    return reply;
  }

  /**
   * Sends batch after batch, until the phone is forgotten or another is the camera.
   * @param {(reply: FramesReply) => void} replied
   * @param {(refusal: import("./link.js").Refusal) => void} failed
   */
  async keepSending(replied, failed) {
    while (true) {
      const began = performance.now();
      try {
        replied(await this.deliver());
      } catch (error) {
        const refusal = asRefusal(error);
        if (!refusal.mayPass) {
          this.wanted = false;
          this.restart();
        }
        failed(refusal);
        if (refusal.status === NOT_PAIRED || refusal.status === CAMERA_IS_TAKEN) return;
        await sleep(IDLE_EVERY);
      }
      while (performance.now() - began < this.pause()) await sleep(CHECK_EVERY);
    }
  }

  /** The ms from one request to the next. */
  pause() {
    const pictureChanged = this.waiting.some(({ jpeg }) => jpeg.length > 0);
    return pictureChanged ? BUSY_EVERY : IDLE_EVERY;
  }
}
