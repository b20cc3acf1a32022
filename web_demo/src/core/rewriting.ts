/** Rules that are regular expressions. A port of seesay/rewriting.py. */

/** Each is a pattern and its replacement. */
export type Rewrites = string[][];

type Parts = Record<string, string>;

export const whole = (pattern: string, parts: Parts) =>
  pattern.replace(/\{([a-z_]+)\}/g, (_, name: string) => parts[name]);

export function rewrite(text: string, rewrites: Rewrites, parts: Parts): string {
  for (const [pattern, replacement] of rewrites)
    text = text.replace(new RegExp(whole(pattern, parts), "g"), replacement);
  return text;
}
