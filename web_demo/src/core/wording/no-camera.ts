/** An answer about a file, where advice about a lens or a light would mislead. As seesay/wording/no_camera.py. */

import { PHRASES } from "./phrases";

// Each of these phrases says what is wrong, and then how to take the photo again.
const ADVISING = ["dark", "bright", "blank", "noise", "blurred", "unknown"];

export function withoutAdvice(text: string, lang: string): string {
  const phrases = ADVISING.map((key) => PHRASES[lang][key]);
  return phrases.reduce((said, phrase) => said.replace(phrase, phrase.split(/(?<=[.。])/)[0]), text);
}
