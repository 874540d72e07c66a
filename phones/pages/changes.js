// Finds the part of the picture that has changed, on a coarse grid, as the tracker does.

const COLUMNS = 120;
const SAMPLES = 4; // to a side of a cell; their mean has little noise
const CHANGE = 5; // levels of one colour in one cell; just under what wakes the tracker
const MARGIN = 2; // cells round a change
const BLOCK = 16; // pixels; patches keep to JPEG's own grid

export function union(one, other) {
  return one && other ? one.map((edge, n) => (n < 2 ? Math.min : Math.max)(edge, other[n])) : (one ?? other);
}

export class Changes {
  constructor(width, height) {
    const step = Math.max(width, height) / COLUMNS;
    [this.width, this.height, this.columns, this.rows] = [width, height, Math.round(width / step), Math.round(height / step)];
    const canvas = Object.assign(document.createElement("canvas"), { width: this.columns * SAMPLES, height: this.rows * SAMPLES });
    this.small = canvas.getContext("2d", { willReadFrequently: true });
    this.sent = null;
  }

  cells(picture) {
    const { width, height } = this.small.canvas;
    this.small.drawImage(picture, 0, 0, width, height);
    const pixels = this.small.getImageData(0, 0, width, height).data;
    const cells = new Int16Array(this.columns * this.rows * 3);
    for (let y = 0, at = 0; y < height; y++) {
      const row = Math.floor(y / SAMPLES) * this.columns;
      for (let x = 0; x < width; x++, at += 4) {
        const cell = (row + Math.floor(x / SAMPLES)) * 3;
        cells[cell] += pixels[at];
        cells[cell + 1] += pixels[at + 1];
        cells[cell + 2] += pixels[at + 2];
      }
    }
    return cells;
  }

  /** [x0, y0, x1, y1] in pixels, or null. A cell is compared with its last change, so that slow drift adds up. */
  since(picture) {
    const { columns, rows, sent } = this;
    const now = this.cells(picture);
    if (!sent) {
      this.sent = now;
      return [0, 0, this.width, this.height];
    }
    const apart = (at) => Math.abs(now[at] - sent[at]) > CHANGE * SAMPLES * SAMPLES;
    const changed = new Uint8Array(columns * rows).map((_, n) => apart(3 * n) || apart(3 * n + 1) || apart(3 * n + 2));
    let box = null;
    for (let n = changed.indexOf(1); n >= 0; n = changed.indexOf(1, n + 1)) {
      const [x, y] = [n % columns, Math.floor(n / columns)];
      let near = 0;
      for (const up of [-columns, 0, columns]) for (const across of [-1, 0, 1]) near += changed[n + up + across] ?? 0;
      if (near < 3) continue; // noise
      sent.set(now.subarray(3 * n, 3 * n + 3), 3 * n);
      box = union(box, [x - MARGIN, y - MARGIN, x + 1 + MARGIN, y + 1 + MARGIN]);
    }
    return (
      box?.map((edge, n) => {
        const [pixels, cells] = n % 2 ? [this.height, rows] : [this.width, columns];
        return Math.min(Math.max((n < 2 ? Math.floor : Math.ceil)((edge * pixels) / cells / BLOCK) * BLOCK, 0), pixels);
      }) ?? null
    );
  }
}
