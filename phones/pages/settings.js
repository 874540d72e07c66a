// What is set on this phone alone: whose it is, its look, and speech.

import { dialog, showDialog } from "./dialog.js";
import { h, quiet } from "./dom.js";
import { dropDown, tickBox } from "./fields.js";
import { recall, remember } from "./memory.js";
import { redraw } from "./navigation.js";
import { localVoice, speak } from "./speech.js";

const THEMES = ["System", "Light", "Dark"];

export const owner = () => recall("player");

export function applyTheme() {
  document.documentElement.dataset.theme = recall("theme").toLowerCase();
}

/**
 * @param {string} name
 * @param {string} value
 */
function set(name, value) {
  remember(name, value);
  applyTheme();
  redraw();
}

/** @param {string[]} players */
export function askWhosePhone(players) {
  const choices = players.map((player) => {
    function choose() {
      dialog.close();
      set("player", player);
    }
    return h("button", { "aria-pressed": player === owner(), onclick: choose }, player);
  });
  const body = h("div.stack", {}, quiet("The table turns to put you at the bottom."), h("div.actions", {}, choices));
  showDialog("Whose phone is this?", body);
}

/** @param {boolean} on */
function setSpeech(on) {
  set("speech", on ? "on" : "");
  speak("Speech is on."); // speaking within a tap is what lets a phone speak later by itself
}

/**
 * All that the settings' panel shows.
 * @param {string[]} players
 */
export const currentSettings = (players) => ({ players, player: owner(), hasVoice: Boolean(localVoice()) });

/** @param {ReturnType<typeof currentSettings>} shown */
export function drawSettings({ players, player, hasVoice }) {
  const whose = dropDown("Whose phone", ["", ...players], player, (name) => set("player", name));
  const look = dropDown("Look", THEMES, recall("theme"), (name) => set("theme", name));
  const speech = { checked: hasVoice && Boolean(recall("speech")), disabled: !hasVoice };
  const noVoice = hasVoice ? "" : "This browser has no English voice that runs on the device.";
  return [
    h("h2", {}, "This phone"),
    players.length > 0 && h("label.field.choice", {}, h("span", {}, "Whose phone"), whose),
    h("label.field.choice", {}, h("span", {}, "Look"), look),
    tickBox("Say results aloud", speech, setSpeech, noVoice),
  ];
}
