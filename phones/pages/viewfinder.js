// Draws, over the camera's own video, the playing area and the cards that the computer is reading.

import { spoken, written } from "./cards.js";

const SHADE = "#000a"; // over all that is outside the playing area
const OUTLINE = "#3ddc97";
const LABEL_GROUND = "#000c";
const LABEL_INK = "#fff";
const UNITS_ACROSS = 400; // lines and letters keep their size on the screen, whatever the camera's pixels

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{width: number, height: number}} size of the pictures that are sent
 * @param {Partial<import("./outbox.js").FramesReply>} reply
 */
export function drawMarks(canvas, { width, height }, { cards = [], area }) {
  canvas.width = width; // this clears it too
  canvas.height = height;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  if (area) {
    const [left, top, right, bottom] = area;
    pen.fillStyle = SHADE;
    pen.fillRect(0, 0, width, height);
    pen.clearRect(left, top, right - left, bottom - top);
  }
  const unit = Math.max(width, height) / UNITS_ACROSS;
  pen.lineWidth = unit;
  pen.strokeStyle = OUTLINE;
  pen.font = `bold ${14 * unit}px system-ui`;
  pen.textBaseline = "bottom";
  for (const { card, box } of cards) {
    const [left, top, right, bottom] = box;
    const label = written(card);
    pen.strokeRect(left, top, right - left, bottom - top);
    pen.fillStyle = LABEL_GROUND;
    pen.fillRect(left, top - 17 * unit, pen.measureText(label).width + 4 * unit, 16 * unit);
    pen.fillStyle = LABEL_INK;
    pen.fillText(label, left + 2 * unit, top - unit);
  }
  const names = cards.map(({ card }) => spoken(card)).join(", ");
  canvas.setAttribute("aria-label", `Reading: ${names || "no cards"}`);
}
