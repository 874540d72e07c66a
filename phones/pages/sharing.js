// Hands a picture or a page to the phone's own sharing, or saves it where the phone has none.

import { h } from "./dom.js";

const SHARPNESS = 2; // pixels of the picture to one of the drawing
const KEPT_FOR = 60_000; // ms that a file's address lasts

/** @param {File} file */
async function share(file) {
  if (navigator.canShare?.({ files: [file] })) {
    try {
      await navigator.share({ files: [file] });
      return;
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return; // its owner thought better of it
    }
  }
  const address = URL.createObjectURL(file);
  h("a", { href: address, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(address), KEPT_FOR);
}

/**
 * @param {string} html
 * @param {string} name of the file, with no ending
 */
export const sharePage = (html, name) => share(new File([html], `${name}.html`, { type: "text/html" }));

/**
 * It goes as a PNG, which every chat shows.
 * @param {string} svg
 * @param {string} name of the file, with no ending
 */
export async function sharePicture(svg, name) {
  const drawing = new Image();
  drawing.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await drawing.decode();
  const canvas = document.createElement("canvas");
  canvas.width = drawing.width * SHARPNESS;
  canvas.height = drawing.height * SHARPNESS;
  canvas.getContext("2d")?.drawImage(drawing, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => png && share(new File([png], `${name}.png`, { type: "image/png" })));
}
