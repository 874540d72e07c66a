// Says results aloud, if asked to. A voice that is not on the device would send the names to its maker.

import { recall } from "./memory.js";

/** An English voice that runs on this device, if there is one. */
export function localVoice() {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  return voices.find((voice) => voice.localService && /^en/i.test(voice.lang));
}

/** @param {string} text */
export function speak(text) {
  if (!text || !recall("speech")) return;
  const voice = localVoice();
  if (!voice) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.voice = voice;
  utterance.lang = voice.lang;
  speechSynthesis.speak(utterance);
}
