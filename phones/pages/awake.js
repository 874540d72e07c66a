// Keeps the screen on. WebKit grants that only within a tap, so every tap asks again until it is granted.

let wanted = false;
/** @type {WakeLockSentinel | null} */
let lock = null;

export const isAwake = () => lock !== null && !lock.released;

const needsLock = () => wanted && !isAwake();

async function askForLock() {
  if (!needsLock() || !navigator.wakeLock) return;
  const granted = await navigator.wakeLock.request("screen").catch(() => null);
  // While it was being granted, the page may have stopped wanting it, or another tap may have got one.
  if (needsLock()) lock = granted;
  else granted?.release();
}

/** @param {boolean} on */
export function keepAwake(on) {
  if (on === wanted) return;
  wanted = on;
  if (on) askForLock();
  else lock?.release();
}

addEventListener("click", askForLock);
document.addEventListener("visibilitychange", askForLock); // a hidden page loses the lock
