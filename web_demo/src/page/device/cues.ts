/** Sounds that confirm a press at once, and show that a long reading is still going. */

const TICK_MS = 2000;

let audio: AudioContext | undefined;
let sounding = 0;
let ticking: ReturnType<typeof setInterval> | undefined;

export function confirmPress(): void {
  navigator.vibrate?.(30);
  tone(880, 0.2);
}

export function setTicking(on: boolean): void {
  if (on === (ticking !== undefined)) return;
  clearInterval(ticking);
  ticking = on ? setInterval(() => tone(440, 0.05), TICK_MS) : undefined;
}

function tone(hertz: number, volume: number): void {
  if (!("AudioContext" in self)) return;
  // An iPhone can't buzz from a page, and its silent switch mutes every other kind of session.
  if ("audioSession" in navigator) Object.assign(navigator.audioSession as object, { type: "playback" });
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
  const [note, gain] = [new OscillatorNode(audio, { frequency: hertz }), new GainNode(audio)];
  const end = audio.currentTime + 0.08;
  gain.gain.setValueAtTime(volume, audio.currentTime).exponentialRampToValueAtTime(0.001, end);
  note.connect(gain).connect(audio.destination);
  // A running context costs battery, even in silence.
  sounding++;
  note.onended = () => --sounding || audio?.suspend();
  note.start();
  note.stop(end);
}
