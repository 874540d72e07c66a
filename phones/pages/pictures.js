// Pictures of plays and photographs. They need the token, so they are fetched and not linked.

import { h } from "./dom.js";
import { ask, sleep } from "./link.js";

const MOST_KEPT = 150;
const MOST_TRIES = 4;
const RETRY_AFTER = 500; // ms, times the tries so far
const FILM_LASTS = 2000; // ms

/** @type {Map<string, Promise<string>>} The address of each fetched picture, by its id, the oldest first. */
const kept = new Map();

/** @param {string} id */
function drop(id) {
  kept.get(id)?.then(URL.revokeObjectURL, () => {});
  kept.delete(id);
}

export function forgetPictures() {
  for (const id of [...kept.keys()]) drop(id);
}

/** @param {string} id */
async function fetchPicture(id) {
  for (let tries = 1; ; tries++) {
    try {
      const response = await ask("/picture", { id });
      return URL.createObjectURL(await response.blob());
    } catch (error) {
      if (tries === MOST_TRIES) throw error;
      await sleep(RETRY_AFTER * tries);
    }
  }
}

/**
 * Gives an image its picture, or takes it off the page if there is none to be had.
 * @param {HTMLImageElement} image
 * @param {string} id
 */
async function load(image, id) {
  const address = kept.get(id) ?? fetchPicture(id);
  kept.set(id, address);
  const [oldest] = kept.keys();
  if (kept.size > MOST_KEPT) drop(oldest);
  try {
    image.src = await address;
  } catch {
    kept.delete(id);
    image.remove();
  }
}

/**
 * An image of the picture with this id, or null where there is no id.
 * @param {string | null} id
 * @param {string} description
 */
export function picture(id, description) {
  if (!id) return null;
  const image = /** @type {HTMLImageElement} */ (h("img.picture", { alt: description }));
  load(image, id);
  return image;
}

/**
 * The moments round a picture, as JPEGs in base 64. There are none where they were not kept.
 * @param {string} id
 * @returns {Promise<string[]>}
 */
async function fetchFilm(id) {
  try {
    const response = await ask("/film", { id });
    return await response.json();
  } catch {
    return [];
  }
}

/**
 * A picture that plays the moments round it at a tap, or null where there is no id.
 * @param {string | null} id
 * @param {string} description
 */
export function film(id, description) {
  const image = picture(id, description);
  if (!id || !image) return null;
  const button = h("button.film", { "aria-label": `Replay: ${description}` }, image);
  button.addEventListener("click", async () => {
    const still = image.src;
    button.toggleAttribute("disabled", true);
    const frames = await fetchFilm(id);
    for (const frame of frames) {
      image.src = `data:image/jpeg;base64,${frame}`;
      await sleep(FILM_LASTS / frames.length);
    }
    image.src = still;
    button.toggleAttribute("disabled", frames.length === 0);
  });
  return button;
}
