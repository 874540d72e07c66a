// Says results aloud, if asked to. A voice that is not on the device would send the names to its maker.

import { recall } from "./memory.js";

export const localVoice = () => window.speechSynthesis?.getVoices().find((voice) => voice.localService && /^en/i.test(voice.lang));

export function speak(text) {
  const voice = text && recall("speech") && localVoice();
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}
