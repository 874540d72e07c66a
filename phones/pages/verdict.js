// A review's verdict, the dispute of two photographs, the reviews that are kept, and saving one as a web page.

import { available, button, send } from "./actions.js";
import { face } from "./cards.js";
import { doubtSign, h, quiet, revokeSign } from "./dom.js";
import { ask, asRefusal } from "./link.js";
import { picture } from "./pictures.js";
import { toast } from "./toast.js";

const SAVED_WITHIN = 60000; // ms, after which the browser has taken the file

/** @param {companion.Verdict["finding"]} finding */
function signOf(finding) {
  if (finding === "revoke") return revokeSign();
  return finding === "cannot tell" && doubtSign();
}

/**
 * @param {companion.Verdict} verdict
 * @param {import("./dom.js").Children} more
 */
export function drawVerdict({ finding, sentence, reason }, ...more) {
  const is = { revoked: finding === "revoke", unsure: finding === "cannot tell" };
  const heading = h("div.heading", {}, signOf(finding), h("h2", {}, sentence));
  return h("article.panel.finding-of-deal", { is }, heading, reason && h("p", {}, reason), more);
}

/** @param {Pick<companion.DealBoard, "verdict" | "highlight" | "scores" | "sure" | "how_sure">} board */
export function drawDealVerdict({ verdict, highlight, scores, sure, how_sure: howSure }) {
  const points = scores.map(({ name, points }) => h("li", {}, name, " ", h("b", {}, points)));
  return drawVerdict(
    verdict,
    !verdict.reason && highlight && h("p", {}, `${highlight}.`),
    h("ul.deal-points", { "aria-label": "Points" }, points),
    h("p.quiet", {}, !sure && doubtSign(), " ", howSure),
  );
}

/** @param {companion.DisputeStep[]} steps */
export function drawDisputeSteps(steps) {
  const present = steps.find(({ done }) => !done);
  return steps.map((step, n) => {
    const attributes = { "aria-current": step === present ? "step" : null };
    return h("li", attributes, step.done ? "✓" : `${n + 1}.`, " ", step.text);
  });
}

/** @param {companion.DisputedCard} shown */
function disputedCard({ card, note, doubted, command }) {
  const attributes = { disabled: !command, is: { doubted, took: note } };
  const parts = [face(card), doubted && doubtSign(), note && h("small", {}, note)];
  return h("button.played", { ...attributes, onclick: () => send(command) }, parts);
}

/** @param {companion.DisputedTrick[]} tricks */
export function drawDisputedTricks(tricks) {
  return tricks.map(({ caption, picture: pictureId, cards, actions }) =>
    h(
      "article.panel",
      {},
      h("h2", {}, caption),
      picture(pictureId, caption),
      h("div.line-of-cards", {}, cards.map(disputedCard)),
      available(actions).map((action) => button(action)),
    ),
  );
}

/** @param {companion.KeptReviewRow} review */
function keptReview({ title, when, verdict, finding, actions }) {
  const about = [title, when].filter(Boolean).join(" · ");
  const keys = actions.map((action) => {
    const key = button({ ...action, main: false });
    key.setAttribute("aria-label", `${action.label} ${about}`);
    return key;
  });
  const heading = h("div.heading", {}, signOf(finding), h("h3", {}, verdict));
  return h("li.panel", {}, heading, quiet(about), h("div.actions", {}, keys));
}

/** @param {companion.KeptReviewRow[]} reviews */
export function drawKept(reviews) {
  return reviews.length > 0 && [h("h2", {}, "Kept reviews"), h("ul.stack", {}, reviews.map(keptReview))];
}

/**
 * The page needs the token, so it is fetched and not linked.
 * @param {number} id of the review
 */
export async function saveAsPage(id) {
  try {
    const response = await ask("/review", { id: String(id) });
    const address = URL.createObjectURL(await response.blob());
    h("a", { href: address, download: "review.html" }).click();
    setTimeout(() => URL.revokeObjectURL(address), SAVED_WITHIN);
  } catch (error) {
    toast(asRefusal(error).message);
  }
}
