// Pictures of plays and photographs. They need the token, so they are fetched and not linked.

import { h } from "./dom.js";
import { ask, sleep } from "./link.js";

const KEPT = 150;
const FILM_LASTS = 2000; // ms
const kept = new Map();

function drop(id) {
  kept.get(id).then(URL.revokeObjectURL, () => {});
  kept.delete(id);
}

export const forgetPictures = () => [...kept.keys()].forEach(drop);

async function fetched(id) {
  for (let tries = 1; ; tries++) {
    try {
      return URL.createObjectURL(await (await ask("/picture", { id })).blob());
    } catch (error) {
      if (tries === 4) throw error;
      await sleep(500 * tries);
    }
  }
}

export function picture(id, about) {
  if (!id) return null;
  if (!kept.has(id)) kept.set(id, fetched(id));
  if (kept.size > KEPT) drop(kept.keys().next().value);
  const image = h("img.picture", { alt: about });
  kept.get(id).then(
    (address) => (image.src = address),
    () => (kept.delete(id), image.remove()),
  );
  return image;
}

/** A tap plays the moments round it, where they were kept. */
export function film(id, about) {
  const image = picture(id, about);
  async function play({ currentTarget: button }) {
    const still = image.src;
    button.disabled = true;
    const frames = await ask("/film", { id }).then((reply) => reply.json(), () => []);
    for (const frame of frames) {
      image.src = `data:image/jpeg;base64,${frame}`;
      await sleep(FILM_LASTS / frames.length);
    }
    image.src = still;
    button.disabled = frames.length === 0;
  }
  return image && h("button.film", { "aria-label": `Replay: ${about}`, onclick: play }, image);
}
