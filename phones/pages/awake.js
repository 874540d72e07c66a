// Keeps the screen on. WebKit grants that only within a tap, so every tap asks again until it is granted.

let wanted = false;
let lock = null;

export const isAwake = () => Boolean(lock && !lock.released);

async function ask() {
  if (!wanted || isAwake() || !navigator.wakeLock) return;
  const granted = await navigator.wakeLock.request("screen").catch(() => null);
  if (wanted && !isAwake()) lock = granted;
  else granted?.release();
}

export function keepAwake(on) {
  if (on === wanted) return;
  wanted = on;
  if (on) ask();
  else lock?.release();
}

addEventListener("click", ask);
document.addEventListener("visibilitychange", ask); // a hidden page loses the lock
