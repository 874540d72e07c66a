// @ts-nocheck
// biome-ignore-all lint: not yet written out
// The way to the camera's page, this phone's settings, and the game's menu.

import { group } from "./actions.js";
import { $, h, quiet, region } from "./dom.js";
import { choice } from "./fields.js";
import { recall, remember } from "./memory.js";
import { localVoice, speak } from "./speech.js";

const THEMES = ["System", "Light", "Dark"];

const camera = region("div", () => [
  h("h1", {}, "Be the camera"),
  h("p", {}, "Stand this phone above the table, looking down at where the cards fall, and plug it in."),
  h("a.button.main.wide", { href: "/static/camera.html?start" }, "Use this phone as the camera"),
]);
$("#camera").append(camera);

export const showCamera = () => camera.show(true);

export const applyTheme = () => (document.documentElement.dataset.theme = recall("theme").toLowerCase());

function set(name, value) {
  remember(name, value);
  applyTheme();
  dispatchEvent(new Event("settings"));
}

const settings = region("div.panel", ({ players, player, voice }) => {
  const field = (label, ...rest) => h("label.field", {}, h("span", {}, label), choice(label, ...rest));
  // Speaking at the tap is what lets a phone speak later by itself.
  const toggled = ({ target }) => (set("speech", target.checked ? "on" : ""), speak("Speech is on."));
  const whose = players && field("Whose phone", ["", ...players], player, (name) => set("player", name));
  return [
    h("h2", {}, "This phone"),
    h(
      "div.line",
      {},
      whose,
      field("Look", THEMES, recall("theme"), (name) => set("theme", name)),
    ),
    h(
      "label.field.tick",
      {},
      h("input", {
        type: "checkbox",
        checked: Boolean(voice && recall("speech")),
        disabled: !voice,
        onchange: toggled,
      }),
      h("span", {}, "Say results aloud"),
      quiet(!voice && "This browser has no English voice that runs on the device."),
    ),
    h("button.wide", { "data-go": "board" }, "Large scoreboard"),
  ];
});
const menu = region("div", (groups) =>
  groups
    .map(({ label, actions }) => group({ label, actions: actions.filter((each) => each.command) }))
    .map((each) => each && h("div.panel.menu", {}, each)),
);
$("#more").append(h("div.halves", {}, h("div", {}, h("h1", {}, "More"), settings), menu));

export function showMore({ table }, { scoreboardOnly }) {
  const players = scoreboardOnly ? null : (table?.players ?? []);
  settings.show({ players, player: recall("player"), voice: Boolean(localVoice()) });
  menu.show(table?.menu);
}
