// The first page of a phone that has only the scoreboard: the scores, and the way to the https page with all the rest.

import { drawHeadline, headlineOf } from "./board.js";
import { h, quiet, region, say } from "./dom.js";
import { pageElement } from "./navigation.js";
import { tiles } from "./tiles.js";
import { tokenInLink } from "./token.js";

const WARNINGS = [
  { phone: "iPhone", title: "This Connection Is Not Private", first: "Show Details", second: "visit this website" },
  { phone: "Android", title: "Your connection is not private", first: "Advanced", second: "Proceed" },
];

/** @param {(typeof WARNINGS)[number]} shown */
function browsersWarning({ phone, title, first, second }) {
  const steps = h("p", {}, "Tap ", h("u", {}, first), ", then ", h("u", {}, second), ".");
  return h("div.mock", {}, h("small", {}, phone), h("b", {}, title), steps);
}

function howToJoin() {
  const heading = h("h2", {}, "Join, to start a game, answer, correct or be the camera");
  if (isSecureContext) return h("div.panel", {}, heading, h("p", {}, "Scan the code on the computer's screen."));
  return h(
    "div.panel",
    {},
    heading,
    h("p", {}, "Your browser will warn you once, because the page comes from your own computer and not a known site."),
    WARNINGS.map(browsersWarning),
    quiet(!tokenInLink && "If this phone has not joined before, scan the code on the computer's screen first."),
  );
}

/** @param {number} port of https */
function joinButton(port) {
  const address = new URL(location.origin);
  address.protocol = "https:";
  address.port = String(port);
  address.hash = tokenInLink;
  return h("a.button.main.large", { href: address.href }, "Join the table");
}

const title = h("h1.quiet");
const scores = region("div", tiles);
const headline = region("div", drawHeadline, { role: "status" });
const join = region("div.stack", joinButton);

/** @type {import("./navigation.js").Page} */
export const scorePage = {
  name: "score",
  title: "Score",
  icon: "M5 20v-8M12 20V4M19 20V9",
  scoreboard: "only",
  element: pageElement([title, scores, headline, howToJoin()], join),
  show({ table }, { ports }) {
    say(title, table?.title ?? "Trickwatch");
    scores.show(table?.sides);
    headline.show(headlineOf(table));
    join.show(!isSecureContext && ports.https);
  },
};
