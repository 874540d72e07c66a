// The one dialog, which rises from the foot of the page with a form or a choice.

import { find, h } from "./dom.js";

export const dialog = /** @type {HTMLDialogElement} */ (find("dialog"));

dialog.addEventListener("click", ({ target }) => {
  const outside = target === dialog;
  if (outside) dialog.close();
});

/**
 * Opens it, or replaces what it holds.
 * @param {string} title
 * @param {HTMLElement} body
 * @param {string} answers the id of the question or alert that it is about, if any
 */
export function showDialog(title, body, answers = "") {
  const cancel = h("button.plain", { onclick: () => dialog.close() }, "Cancel");
  const header = h("div.heading", {}, h("h2", { id: "form-title" }, title), cancel);
  dialog.replaceChildren(h("div", {}, header, body));
  dialog.dataset.answers = answers;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}
