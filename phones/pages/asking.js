// What asks for an answer, on the table and in a review: a question, a suspected revoke, and cards being counted.

import { button, buttons, group, hintedButton, offer, request, showReply } from "./actions.js";
import { face } from "./cards.js";
import { doubtSign, h, revokeSign } from "./dom.js";
import { film, picture } from "./pictures.js";
import { chooser, UPLOAD_WITHIN } from "./upload.js";

/** @param {companion.Action} action that puts a question or an alert aside */
function aside(action) {
  const element = button({ ...action, main: false });
  element.classList.add("plain");
  return element;
}

/** @param {companion.Question} asked */
export function question({ text, actions, picture: pictureId, finding, later }) {
  const words = h("p", {}, !finding && doubtSign(), " ", text);
  return h(
    "article.panel.question",
    { is: { finding } },
    h("div.asked", {}, picture(pictureId, "What the camera saw"), words, later && aside(later)),
    buttons(actions),
  );
}

/** @param {companion.Exhibit} shown */
function exhibit({ caption, card, picture: pictureId, actions }) {
  const doubtIt = h("button.plain", { onclick: () => offer(caption, actions) }, caption, h("small", {}, "Not so?"));
  return h("div.exhibit", {}, film(pictureId, caption) ?? (card && face(card)), doubtIt);
}

/**
 * Each ruling says what it does to the score, and what it means.
 * @param {companion.Alert} suspected
 */
export function alert({ headline, reason, exhibits, actions }) {
  const later = actions.find(({ name }) => name === "later");
  const rulings = actions.filter((action) => action !== later).map((action) => hintedButton(action));
  return h(
    "article.panel.alert",
    {},
    h("div.heading", {}, revokeSign(), h("h2", {}, headline), later && aside(later)),
    h("p", {}, reason),
    h("div.exhibits", {}, exhibits.map(exhibit)),
    h("div.rulings", {}, rulings),
  );
}

/** @param {File[]} files */
async function countPhotograph([file]) {
  showReply(await request("/count", { name: file.name }, file, UPLOAD_WITHIN));
}

/** @param {companion.Counter} count */
export function counter({ title, read, verdict, keys, actions }) {
  return h(
    "article.panel",
    {},
    h("h2", {}, title),
    h("p", {}, read),
    verdict && h("p.verdict", {}, verdict),
    chooser("Photograph the cards", { capture: "environment" }, countPhotograph),
    keys.map((each) => group(each)),
    buttons(actions),
  );
}
