// Looks over the page that is shown, and returns a line for each fault of its layout or its words.
// datasets/phone_screenshots.py runs it in the browser.

({ target, rawNames }) => {
  const SLACK = 1; // px
  const CARD_IN_LETTERS = /\b(10|[2-9JQKA])[CDHS]\b/;
  const SCRIPTS_OWN_WORDS = /\b(undefined|null|NaN)\b|\[object/;
  const root = document.querySelector("dialog[open]") ?? document.body;
  const faults = [];

  const isShown = (element) => element.checkVisibility() && !element.closest(".unseen, option, textarea");
  const shown = (selector) => [...root.querySelectorAll(selector)].filter(isShown);
  const describe = (element) => (element.ariaLabel ?? element.textContent).slice(0, 40) || element.outerHTML;

  function checkWord(node, { 0: word, index }) {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const lines = new Set([...range.getClientRects()].map((part) => Math.round(part.top)));
    const place = range.getBoundingClientRect();
    const box = node.parentElement.closest("button, td, th, .tile, .panel, dialog, body").getBoundingClientRect();
    const felt = node.parentElement.closest(".felt, .tile")?.getBoundingClientRect();
    if (lines.size > 1) faults.push(`a word is broken: ${word}`);
    else if (place.left < box.left - SLACK || place.right > box.right + SLACK) faults.push(`text is cut: ${word}`);
    else if (felt && (place.top < felt.top - 4 || place.bottom > felt.bottom + 4)) faults.push(`text is cut: ${word}`);
  }

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    if (!isShown(node.parentElement)) continue;
    for (const word of node.data.matchAll(/[\p{L}\d]+/gu)) checkWord(node, word);
  }

  const pen = document.createElement("canvas").getContext("2d");
  for (const list of shown("select")) {
    pen.font = getComputedStyle(list).font;
    const room = list.clientWidth - 32; // its padding and its arrow
    if (pen.measureText(list.value).width > room) faults.push(`text is cut: ${list.value}`);
  }

  for (const element of [document.documentElement, root, ...shown("*:not(input)")]) {
    const scrolls = element === document.documentElement || getComputedStyle(element).overflowX === "auto";
    if (scrolls && element.scrollWidth > element.clientWidth + SLACK) {
      faults.push(`it scrolls sideways: ${element.tagName} ${element.className}`);
    }
  }

  for (const control of shown("button, a, input, select, summary, label.button")) {
    const isTick = control.type === "checkbox" || control.type === "radio";
    const { width, height } = (isTick ? control.closest("label") : control).getBoundingClientRect();
    if (Math.min(width, height) < target - 0.5) {
      faults.push(`a target is ${Math.round(width)} by ${Math.round(height)}: ${describe(control)}`);
    }
  }

  // biome-ignore lint/performance/useDomNodeTextContent: only the words that are shown count
  const words = [root.innerText, ...shown("select").map((list) => list.textContent)].join(" ");
  const raw = rawNames.filter((name) => words.includes(name));
  for (const pattern of [CARD_IN_LETTERS, SCRIPTS_OWN_WORDS]) raw.push(...(words.match(pattern)?.slice(0, 1) ?? []));
  for (const name of raw) faults.push(`a raw name is shown: ${name}`);

  return [...new Set(faults)];
};
