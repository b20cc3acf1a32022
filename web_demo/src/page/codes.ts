/** What can be done with a code, beyond saying it. */

import type { Code } from "../core/readers/findings";

export function linksOf({ text }: Code): { url: string; host: string }[] {
  try {
    const { protocol, href, host } = new URL(text);
    return protocol === "http:" || protocol === "https:" ? [{ url: href, host }] : [];
  } catch {
    return [];
  }
}

export const hasPassword = ({ text }: Code) => /^\s*WIFI:(?:.*;)?P:[^;]/is.test(text);
