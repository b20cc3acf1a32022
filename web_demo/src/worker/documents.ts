/** Opening any file as a document: a PDF or a TIFF may have many pages, and any other photo has one. */

import { type Document, documentOf } from "../core/photo/documents";
import { Fault } from "../faults";
import { MAX_MEGABYTES } from "../limits";
import type { ReadFile } from "./engines";
import { withPdf } from "./pdf";
import { withPhoto } from "./photos";
import type { Source } from "./protocol";

// A PDF may have something before its signature, such as a mail's header.
const HEAD_BYTES = 1024;

/** A file that can't be read has none, and is left for the loader of photos to explain. */
async function headOf(source: Source): Promise<string> {
  if (!(source instanceof Blob)) return "";
  return source
    .slice(0, HEAD_BYTES)
    .text()
    .catch(() => "");
}

export const isPdf = async (source: Source) => /^[\t\n\r -~]*%PDF-/.test(await headOf(source));
const isTiff = async (source: Source) => ["II*\0", "MM\0*"].includes((await headOf(source)).slice(0, 4));

/** `read` gives the page's own files. What the document holds is freed when `use` ends. */
export async function withDocument<Used>(
  source: Source,
  read: ReadFile,
  use: (document: Document) => Promise<Used>,
): Promise<Used> {
  const [pdf, tiff] = [await isPdf(source), await isTiff(source)];
  if (!(source instanceof Blob && (pdf || tiff))) return withPhoto(source, (photo) => use(documentOf(photo)));
  if (source.size > MAX_MEGABYTES * 1e6) throw new Fault("too_large");
  const bytes = await source.arrayBuffer();
  return pdf ? withPdf(bytes, read, use) : use((await import("./tiff")).openTiff(bytes));
}
