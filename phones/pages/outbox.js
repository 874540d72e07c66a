// Sends patches in order, and holds them through a short drop of the network. phones/patches.py has the format.

import { ask, randomId, sleep } from "./link.js";

const HELD_SECONDS = 15; // of a drop; a longer one is a gap
const BATCH_BYTES = 1_000_000;
const BATCH_FRAMES = 150;
const BUSY_EVERY = 100; // ms between requests while the picture changes
const IDLE_EVERY = 500;
const ANSWER_WITHIN = 5000;

export class Outbox {
  /** `broken` is called when a run ends: the next patch must be a whole picture. */
  constructor(broken) {
    this.broken = broken;
    this.wanted = false; // the computer is taking this phone's frames
    this.restart();
  }

  restart() {
    [this.run, this.next, this.waiting] = [randomId(), 0, []];
    this.broken();
  }

  add(patch) {
    this.waiting.push({ ...patch, n: this.next++ });
    if (patch.time - this.waiting[0].time > HELD_SECONDS) this.restart();
  }

  batch() {
    let bytes = 0;
    return this.waiting.slice(0, BATCH_FRAMES).filter(({ jpeg }, n) => (bytes += jpeg.length) <= BATCH_BYTES || n === 0);
  }

  async deliver() {
    const [run, batch] = [this.run, this.batch()];
    const frames = batch.map(({ jpeg, time, ...rest }) => ({ ...rest, time: Number(time.toFixed(3)), bytes: jpeg.length }));
    const body = new Blob([JSON.stringify({ run, frames }), "\n", ...batch.map(({ jpeg }) => jpeg)]);
    const reply = await (await ask("/frames", {}, { body, within: ANSWER_WITHIN })).json();
    this.wanted = reply.watched;
    if (run === this.run && reply.restart) this.restart();
    else if (run === this.run) this.waiting.splice(0, batch.length);
    return reply;
  }

  /** Until the phone is forgotten, or another is the camera. `replied` gets each reply, and `failed` each Refusal. */
  async pump(replied, failed) {
    for (;;) {
      const began = performance.now();
      try {
        replied(await this.deliver());
      } catch (error) {
        if (error.status && error.status !== 429) {
          this.wanted = false;
          this.restart();
        }
        failed(error);
        if (error.status === 401 || error.status === 409) return;
        await sleep(IDLE_EVERY);
      }
      const due = () => (this.waiting.some(({ jpeg }) => jpeg.length > 0) ? BUSY_EVERY : IDLE_EVERY);
      while (performance.now() - began < due()) await sleep(25);
    }
  }
}
