/** Speech, for those with no screen reader. A voice on a server would be sent the answer, so none is used. */

import { spellOut } from "../../core/speech/spelling";
import { languageRuns } from "../language-runs";
import { type Lang, LANGUAGES } from "../strings";
import { utterancesOf } from "../utterances";

// Cantonese voices share Mandarin's "zh".
const SPEAKS: Record<Lang, RegExp> = { en: /^eng?\b/i, zh: /^(zh|zho|cmn)\b(?!.*\b(HK|MO|yue)\b)/i };
// Apple lists joke voices among the others, and first.
const NOVELTY = /speech\.synthesis\.voice|eloquence/;
// Android lists voices that are not installed, and one of those may never start, with no error.
const NO_START_MS = 6000;

/** Chrome on Android calls every voice local. It lists the speech engine's languages, and knows no more of them. */
export const VOICE_MAY_BE_REMOTE = /Android/.test(navigator.userAgent);

const synthesis = self.speechSynthesis as SpeechSynthesis | undefined;

const tagOf = (voice: SpeechSynthesisVoice) => voice.lang.replaceAll("_", "-");

function voiceFor(lang: Lang): SpeechSynthesisVoice | undefined {
  const merit = (voice: SpeechSynthesisVoice) =>
    -4 * Number(NOVELTY.test(voice.voiceURI)) + 2 * Number(voice.default) + Number(tagOf(voice) === navigator.language);
  const local = (synthesis?.getVoices() ?? []).filter((voice) => voice.localService && SPEAKS[lang].test(tagOf(voice)));
  return local.sort((a, b) => merit(b) - merit(a))[0];
}

export const spokenLanguages = () => (Object.keys(LANGUAGES) as Lang[]).filter(voiceFor);

export function onVoicesChanged(listener: () => void): void {
  synthesis?.addEventListener("voiceschanged", listener);
}

/** Windows' voices obey XML, and Apple's obey [[commands]]. */
const plain = (text: string) =>
  text
    .replaceAll("<", "＜")
    .replaceAll(">", "＞")
    .replace(/\[(?=\[)/g, "[ ");

export class Voice {
  /** Those not yet ended. A browser tells nothing of an utterance that is no longer held. */
  readonly #queued = new Set<SpeechSynthesisUtterance>();
  #watch?: ReturnType<typeof setTimeout>;

  /** It is `blocked` if the browser wants a press before it speaks. */
  constructor(private readonly onFailure: (blocked: boolean) => void) {}

  /** After what is being said. A run in a language with no voice is left to that of `lang`. */
  speak(text: string, lang: Lang, onStart: () => void): void {
    const voices = { en: voiceFor("en"), zh: voiceFor("zh") };
    for (const run of languageRuns(text, lang)) {
      const spokenIn = voices[run.lang] ? run.lang : lang;
      const voice = voices[spokenIn];
      if (!voice) return this.#fail(false);
      for (const piece of utterancesOf(plain(spellOut(run.text, spokenIn)))) this.#queue(piece, voice, onStart);
    }
  }

  /** iOS lets a page speak only once it has done so during a press. */
  prime(lang: Lang): void {
    const voice = voiceFor(lang);
    if (voice) synthesis?.speak(Object.assign(new SpeechSynthesisUtterance(" "), { voice, lang: tagOf(voice) }));
  }

  hush(): void {
    clearTimeout(this.#watch);
    this.#queued.clear();
    synthesis?.cancel();
  }

  #queue(text: string, voice: SpeechSynthesisVoice, onStart: () => void): void {
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: tagOf(voice) });
    if (!this.#queued.size) this.#watch = setTimeout(() => this.#fail(false), NO_START_MS);
    this.#queued.add(utterance);
    utterance.onstart = () => {
      if (!this.#queued.has(utterance)) return;
      clearTimeout(this.#watch);
      onStart();
    };
    utterance.onend = () => this.#queued.delete(utterance) && clearTimeout(this.#watch);
    utterance.onerror = ({ error }) => {
      if (!this.#queued.has(utterance)) return;
      if (error === "interrupted" || error === "canceled") this.hush();
      else this.#fail(error === "not-allowed");
    };
    synthesis?.speak(utterance);
  }

  #fail(blocked: boolean): void {
    this.hush();
    this.onFailure(blocked);
  }
}
