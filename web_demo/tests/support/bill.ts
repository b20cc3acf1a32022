import { type Passage, passageOf, withPauses } from "../../src/core/wording/blocks";

const row = (text: string, cells: string[], header = false): Passage => ({ ...passageOf("row", text), cells, header });

/** A reading of two pages, with a block of each kind. */
export const BILL = withPauses(
  [
    passageOf("note", "Page 1."),
    passageOf("heading", "Your water bill"),
    passageOf("paragraph", "Please pay by <b>4 March</b>."),
    row("Item, Used, Amount", ["Item", "Used", "Amount"], true),
    row("Water, Used: 12, Amount: 1,031.20", ["Water", "12", "1,031.20"]),
    row("Total, Amount: 1,046.01", ["Total", "", "1,046.01"]),
    passageOf("note", "Page 2.", 2),
    passageOf("unread", "Two lines that I can't read.", 2),
    passageOf("paragraph", `${"Terms apply. ".repeat(60)}That is all.`, 2),
  ],
  "en",
);
