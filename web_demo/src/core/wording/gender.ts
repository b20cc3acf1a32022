/** Rewording a caption so that it guesses no gender. A port of seesay/wording/gender.py. */

import { capitalised } from "../languages";
import { GENDER } from "../rules";

interface GenderRules {
  parts: Record<string, string>;
  gendered: string;
  /** Each is a pattern and its replacement. */
  rewrites: string[][];
}

const GENDER_RULES: Record<string, GenderRules> = GENDER;

export function removeGender(caption: string, lang: string): string {
  const { parts, gendered, rewrites } = GENDER_RULES[lang];
  const whole = (pattern: string) =>
    new RegExp(
      pattern.replace(/\{([a-z_]+)\}/g, (_, name: string) => parts[name]),
      "g",
    );
  let text = caption.slice(0, 1).toLowerCase() + caption.slice(1);
  const hadCapital = text !== caption;
  if (!whole(gendered).test(text)) return caption;
  for (const [pattern, replacement] of rewrites) text = text.replace(whole(pattern), replacement);
  return hadCapital ? capitalised(text) : text;
}
