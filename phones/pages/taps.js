// Keeps a tap from landing on a button that has just taken the place of another, as the second of a double tap would.

const WITHIN = 350; // ms
const NEAR = 24; // px
const ARRIVES_IN = 500; // ms

let byFinger = false;
let last = { time: -Infinity, x: 0, y: 0 };

/**
 * A mouse counts its own clicks. A phone's browser may not, so a finger's are told by time and place.
 * @param {MouseEvent} click
 */
function isSecondTap({ detail, timeStamp, clientX, clientY }) {
  if (!byFinger) return detail > 1;
  return timeStamp - last.time < WITHIN && Math.hypot(clientX - last.x, clientY - last.y) < NEAR;
}

/** @param {MouseEvent} event */
function dropSecondTap(event) {
  const target = /** @type {Element} */ (event.target);
  const fromKeyboard = event.detail === 0;
  // A text field selects on a double tap, and some keys are meant to be pressed again and again.
  if (fromKeyboard || target.closest("input, textarea, label, .stepper, .signs, .repeats")) return;
  if (isSecondTap(event)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  last = { time: event.timeStamp, x: event.clientX, y: event.clientY };
}

/** @param {PointerEvent} event */
function notePointer({ pointerType }) {
  byFinger = pointerType === "touch";
}

/**
 * Makes what has just arrived take no taps for a moment, so that a finger already on its way does not answer it.
 * @param {HTMLElement} element
 */
export function arriving(element) {
  element.classList.add("arriving");
  setTimeout(() => element.classList.remove("arriving"), ARRIVES_IN);
  return element;
}

export function ignoreSecondTaps() {
  addEventListener("pointerdown", notePointer, { capture: true });
  addEventListener("click", dropSecondTap, { capture: true });
}
