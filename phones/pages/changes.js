// Finds the part of the picture that has changed, on a coarse grid, as the tracker does.

const COLUMNS = 120; // along the picture's longer side
const SAMPLES = 4; // to a side of a cell; their mean has little noise
const COLOURS = 3;
const CHANGE = 5; // levels of one colour in one cell; just under what wakes the tracker
const LEAST_TOGETHER = 3; // changed cells in a square of nine; fewer are noise
const MARGIN = 2; // cells round a change
const BLOCK = 16; // pixels; patches keep to JPEG's own grid

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/**
 * The smallest box that holds both.
 * @param {Box | null} one
 * @param {Box} other
 * @returns {Box}
 */
export function union(one, other) {
  if (!one) return other;
  return {
    left: Math.min(one.left, other.left),
    top: Math.min(one.top, other.top),
    right: Math.max(one.right, other.right),
    bottom: Math.max(one.bottom, other.bottom),
  };
}

/**
 * A canvas that is on no page, and whose pixels are often read.
 * @param {number} width
 * @param {number} height
 */
export function scratchCanvas(width, height) {
  const canvas = document.createElement("canvas");
  canvas.width = width;
  canvas.height = height;
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false, willReadFrequently: true }));
}

export class Changes {
  /**
   * @param {number} width of the pictures, in pixels
   * @param {number} height
   */
  constructor(width, height) {
    const cellSide = Math.max(width, height) / COLUMNS;
    this.width = width;
    this.height = height;
    this.columns = Math.round(width / cellSide);
    this.rows = Math.round(height / cellSide);
    this.small = scratchCanvas(this.columns * SAMPLES, this.rows * SAMPLES);
    /** @type {Int16Array | null} Each cell's colours at its last change, so that slow drift adds up. */
    this.sent = null;
  }

  /**
   * The box, in pixels, round all that has changed since the last call, or null if nothing has.
   * @param {HTMLCanvasElement} picture
   * @returns {Box | null}
   */
  since(picture) {
    const now = this.colours(picture);
    if (!this.sent) {
      this.sent = now;
      return { left: 0, top: 0, right: this.width, bottom: this.height };
    }
    const changed = changedCells(this.sent, now);
    let box = null;
    for (let cell = 0; cell < changed.length; cell++) {
      if (!changed[cell] || this.changedAround(changed, cell) < LEAST_TOGETHER) continue;
      this.sent.set(now.subarray(COLOURS * cell, COLOURS * (cell + 1)), COLOURS * cell);
      const x = cell % this.columns;
      const y = Math.floor(cell / this.columns);
      box = union(box, { left: x - MARGIN, top: y - MARGIN, right: x + 1 + MARGIN, bottom: y + 1 + MARGIN });
    }
    return box && this.inPixels(box);
  }

  /**
   * The red, green and blue of each cell, each summed over its samples.
   * @param {HTMLCanvasElement} picture
   */
  colours(picture) {
    const { width, height } = this.small.canvas;
    this.small.drawImage(picture, 0, 0, width, height);
    const pixels = this.small.getImageData(0, 0, width, height).data;
    const sums = new Int16Array(this.columns * this.rows * COLOURS);
    for (let y = 0; y < height; y++) {
      const firstCellOfRow = Math.floor(y / SAMPLES) * this.columns;
      for (let x = 0; x < width; x++) {
        const pixel = (y * width + x) * 4;
        const sum = (firstCellOfRow + Math.floor(x / SAMPLES)) * COLOURS;
        sums[sum] += pixels[pixel];
        sums[sum + 1] += pixels[pixel + 1];
        sums[sum + 2] += pixels[pixel + 2];
      }
    }
    return sums;
  }

  /**
   * How many have changed, of a cell and its eight neighbours.
   * @param {Uint8Array} changed
   * @param {number} cell
   */
  changedAround(changed, cell) {
    let count = 0;
    for (const down of [-this.columns, 0, this.columns]) {
      for (const across of [-1, 0, 1]) count += changed[cell + down + across] ?? 0;
    }
    return count;
  }

  /**
   * A box of cells as whole blocks of pixels, within the picture.
   * @param {Box} cells
   * @returns {Box}
   */
  inPixels({ left, top, right, bottom }) {
    const blocksAcross = this.width / this.columns / BLOCK;
    const blocksDown = this.height / this.rows / BLOCK;
    return {
      left: Math.max(Math.floor(left * blocksAcross) * BLOCK, 0),
      top: Math.max(Math.floor(top * blocksDown) * BLOCK, 0),
      right: Math.min(Math.ceil(right * blocksAcross) * BLOCK, this.width),
      bottom: Math.min(Math.ceil(bottom * blocksDown) * BLOCK, this.height),
    };
  }
}

/**
 * A 1 for each cell in which a colour has changed, and a 0 for the others.
 * @param {Int16Array} before
 * @param {Int16Array} now
 */
function changedCells(before, now) {
  const changed = new Uint8Array(now.length / COLOURS);
  for (let n = 0; n < now.length; n++) {
    if (Math.abs(now[n] - before[n]) > CHANGE * SAMPLES * SAMPLES) changed[Math.floor(n / COLOURS)] = 1;
  }
  return changed;
}
