// Opens one of the phone's cameras. "The rear camera" may be the ultra-wide or the zoom, so the user's choice is kept.
// It is kept by the lens's name, since a browser may change the ids from one visit to the next.

import { recall } from "./memory.js";

export const PICTURE = { width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 30 } };

/** @param {MediaTrackConstraints} which */
const openWith = (which) => navigator.mediaDevices.getUserMedia({ video: { ...PICTURE, ...which } });
const openRear = () => openWith({ facingMode: { ideal: "environment" } });

/** The phone's lenses. A browser names them only once a camera has been allowed. */
export async function lenses() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind, label }) => kind === "videoinput" && label);
}

/** The stream of the chosen lens, or of the rear camera if none was chosen or it cannot be had. */
export async function openLens() {
  const rear = await openRear();
  const [track] = rear.getVideoTracks();
  const chosen = (await lenses()).find(({ label }) => label === recall("lens"));
  if (!chosen || chosen.label === track.label) return rear;
  track.stop(); // a phone opens one camera at a time
  return openWith({ deviceId: { exact: chosen.deviceId } }).catch(openRear);
}
