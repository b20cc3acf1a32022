/** Where a link leads, by the browser's own parser. A port of seesay/wording/links.py. */

import { CODES } from "../rules";

/** Its kind and fields. A `suspect_link` has a sign in its host that a listener would take for the end. */
export function follow(link: string): [kind: string, fields: Record<string, string>] {
  // A bookmark code writes its colon as \:.
  const address = link.replace("\\:", ":");
  const scheme = /^([a-z0-9+.-]+):[/\\]{2}/.exec(address.toLowerCase())?.[1];
  if (scheme && !CODES.web_schemes.includes(scheme)) return ["app_link", { app: scheme }];
  try {
    const { hostname: host, href: url } = new URL(scheme ? address : `http://${address}`);
    const ending = host.replace(new RegExp(CODES.odd_host), "");
    return ending === host ? ["link", { host, url }] : ["suspect_link", { ending }];
  } catch {
    return ["broken_link", {}];
  }
}
