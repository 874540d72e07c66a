// The page from which this phone becomes the camera. camera.js is the page that then films.

import { available, buttons } from "./actions.js";
import { h, note, region } from "./dom.js";
import { pageElement } from "./navigation.js";

const STEPS = [
  "Stand this phone above the table, looking down at where the cards fall.",
  "Plug it in. Its screen must stay on.",
  "Answer questions on another phone or on the computer, and leave this one still.",
];

export const cameraLink = () => h("a.button", { href: "/static/camera.html?start" }, "Use this phone as the camera");

/** @param {{camera: companion.Camera | null}} shown */
function drawCamera({ camera }) {
  if (!camera) return h("p", {}, "No camera is in use. Type each deal's result, or let a camera read the cards.");
  return [h("p", {}, camera.ready || "A camera is in use."), note(camera.warning), buttons(available(camera.actions))];
}

const inUse = region("div.panel", drawCamera);
const steps = STEPS.map((step) => h("li", {}, step));
const link = cameraLink();
link.classList.add("main", "large");

/** @type {import("./navigation.js").Page} */
export const cameraPage = {
  name: "camera",
  title: "Camera",
  icon: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  element: pageElement(
    [h("h1", {}, "Camera"), inUse, h("h2", {}, "To film from here"), h("ol.steps", {}, steps)],
    link,
  ),
  show: ({ camera }) => inUse.show({ camera }),
};
