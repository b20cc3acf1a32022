/** The findings of a file's pages, gathered into one. A port of seesay/readers/pages.py. */

import { type Findings, type Line, linesOf } from "./findings";

export function numbered(findings: Findings, page: number, count: number): Findings {
  if (count === 1) return findings;
  const [{ print }, onPage] = [findings, (lines: Line[] = []) => lines.map((line) => ({ ...line, page }))];
  const own = print?.lines ? { ...print, lines: onPage(print.lines), pending: onPage(print.pending) } : print;
  return { ...findings, print: own, pages: { count, read: [page] } };
}

export function gathered(pages: Findings[]): Findings {
  const [first] = pages;
  if (!first.pages || pages.length === 1) return first;
  const codes = new Map(pages.flatMap((page) => page.codes?.found ?? []).map((code) => [JSON.stringify(code), code]));
  return {
    ...first,
    print: first.print && { ...first.print, lines: pages.flatMap(linesOf) },
    codes: first.codes && { ...first.codes, found: [...codes.values()] },
    pages: { count: first.pages.count, read: pages.flatMap((page) => page.pages?.read ?? []) },
  };
}
