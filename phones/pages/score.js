// @ts-nocheck
// The first page of a phone that has only the scoreboard: the scores, and the way to the https page with all the rest.

import { $, empty, h, quiet, region } from "./dom.js";
import { tiles } from "./parts.js";
import { tokenInLink } from "./token.js";

const WARNINGS = [
  { phone: "iPhone", title: "This Connection Is Not Private", first: "Show Details", second: "visit this website" },
  { phone: "Android", title: "Your connection is not private", first: "Advanced", second: "Proceed" },
];

function warning({ phone, title, first, second }) {
  const steps = h("p", {}, "Tap ", h("u", {}, first), ", then ", h("u", {}, second), ".");
  return h("div.mock", {}, h("small", {}, phone), h("b", {}, "⚠\ufe0e ", title), steps);
}

function secureAddress(port) {
  const address = new URL(location.origin);
  address.protocol = "https:";
  address.port = port;
  address.hash = tokenInLink;
  return address.href;
}

const scores = region("div", ({ title, tiles: all, headline, alert }) => {
  if (!all) return empty("No game yet", "Start one on the computer, and it appears here.");
  return [
    h("header.top", {}, h("h1", {}, title)),
    h("ul.tiles", { "aria-label": "Scores" }, tiles(all)),
    h("p.status", { role: "status", is: { danger: alert } }, headline),
  ];
});

const joining = region("div.panel", ({ port }) => {
  const heading = h("h2", {}, "To answer, correct, take photographs or be the camera");
  if (isSecureContext) return [heading, h("p", {}, "Scan the code on the computer's screen.")];
  return [
    heading,
    h(
      "p",
      {},
      "The first time, your browser shows a warning, because the page comes from your own computer and not from a known site.",
    ),
    WARNINGS.map(warning),
    h("a.button.main.wide", { href: secureAddress(port) }, "Join the table"),
    quiet(!tokenInLink && "If this phone has not joined before, scan the code on the computer's screen first."),
  ];
});
$("#score").append(h("div.halves", {}, scores, joining));

export function showScore({ table }, news) {
  scores.show({ title: table?.title, tiles: table?.tiles, headline: table?.headline, alert: table?.alert });
  joining.show({ port: news.ports.https });
}
