/** Rows of print as real tables. */

import type { Passage } from "../../core/wording/blocks";
import { make } from "../dom";
import type { Lang } from "../strings";
import { marked, unshown } from "./text";

// The roles are spelled out because Safari forgets them in a table that is not drawn as one.
export const newTable = () => make("table", { role: "table" });

export function addRow(table: HTMLTableElement, { text, cells, header }: Passage, lang: Lang): HTMLTableRowElement {
  const row = Object.assign(table.insertRow(), { role: "row", tabIndex: -1 });
  let end = 0;
  for (const [column, cell] of cells.entries()) {
    const start = text.indexOf(cell, end);
    const content = [unshown(start < 0 ? " " : text.slice(end, start)), ...marked(cell, lang)];
    if (start >= 0) end = start + cell.length;
    const heading = header
      ? { scope: "col", role: "columnheader" }
      : column === 0 && { scope: "row", role: "rowheader" };
    row.append(cell && heading ? make("th", heading, ...content) : make("td", { role: "cell" }, ...content));
  }
  return row;
}

/** A number that is cut at the screen's edge looks like another, so a table that is too wide has its rows as sentences. */
export function fitTables(tables: HTMLTableElement[]): void {
  for (const table of tables) table.classList.remove("flowing");
  const wide = tables.filter((table) => table.offsetWidth > table.parentElement!.clientWidth);
  for (const table of wide) table.classList.add("flowing");
}
