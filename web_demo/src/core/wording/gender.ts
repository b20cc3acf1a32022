/** Rewording a caption so that it guesses no gender. A port of seesay/wording/gender.py. */

import { capitalised } from "../languages";
import { rewrite, type Rewrites, whole } from "../rewriting";
import { GENDER } from "../rules";

interface GenderRules {
  parts: Record<string, string>;
  gendered: string;
  rewrites: Rewrites;
}

const GENDER_RULES: Record<string, GenderRules> = GENDER;

export function removeGender(caption: string, lang: string): string {
  const { parts, gendered, rewrites } = GENDER_RULES[lang];
  const text = caption.slice(0, 1).toLowerCase() + caption.slice(1);
  if (!new RegExp(whole(gendered, parts)).test(text)) return caption;
  const rewritten = rewrite(text, rewrites, parts);
  return text === caption ? rewritten : capitalised(rewritten);
}
