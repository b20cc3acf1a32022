/** A PDF's pages, each as a picture and its real text, through PDF.js. seesay/photo/pdf.py gives the reasons. */

import type * as PdfJs from "pdfjs-dist";

import type { Photo } from "../core/photo/decoded";
import { type Document, photoOf } from "../core/photo/documents";
import { NO_TEXT, type Run, type TextLayer, textLayer } from "../core/photo/text-layer";
import { DOCUMENTS } from "../core/rules";
import { Fault } from "../faults";
import { MAX_PAGES } from "../limits";
import type { ReadFile } from "./engines";

const RULES = DOCUMENTS.pdf;
const FILLED_IN = ["Widget", "FreeText", "Stamp"];
const INVISIBLE = 3;
// The other intent waits for frames of a window, which a worker has not.
const INTENT = "print";

let pdfJs: typeof PdfJs | undefined;

/** Its scripts come with the files for reading, and their checksums have been checked. */
async function scriptUrl(read: ReadFile, name: string): Promise<string> {
  return URL.createObjectURL(new Blob([await read(name)], { type: "text/javascript" }));
}

/** PDF.js parses in a worker of its own, which is ended with the document, and its memory with it. */
export async function withPdf<Used>(
  data: ArrayBuffer,
  read: ReadFile,
  use: (document: Document) => Promise<Used>,
): Promise<Used> {
  pdfJs ??= (await import(/* @vite-ignore */ await scriptUrl(read, "pdf.js"))) as typeof PdfJs;
  const [library, url] = [pdfJs, await scriptUrl(read, "pdf.worker.js")];
  const port = new Worker(url, { type: "module" });
  try {
    const worker = library.PDFWorker.create({ port });
    const file = await explained(library.getDocument({ data, worker, ...(await settings(read)) }).promise);
    if (file.numPages > MAX_PAGES) throw new Fault("too_many_pages");
    const withPage: Document["withPage"] = async (number, usePage) => {
      const photo = await explained(file.getPage(number).then((page) => photoOfPage(library, page)));
      await file.cleanup();
      return usePage(photo);
    };
    return await use({ count: file.numPages, withPage });
  } finally {
    port.terminate();
    URL.revokeObjectURL(url);
  }
}

function explained<Done>(work: Promise<Done>): Promise<Done> {
  return work.catch((error: Error) => {
    throw new Fault(error.name === "PasswordException" ? "pdf_locked" : "document_damaged", error);
  });
}

/** What PDF.js would else take from the DOM or from the network. */
async function settings(read: ReadFile): Promise<object> {
  const files = JSON.parse(new TextDecoder().decode(await read("pdf-data.json"))) as Record<string, string>;
  class BinaryDataFactory {
    fetch({ filename }: { filename: string }): Promise<Uint8Array> {
      if (!(filename in files)) return Promise.reject(new Error(`${filename} is not among the files for PDFs`));
      return Promise.resolve(Uint8Array.from(atob(files[filename]), (letter) => letter.charCodeAt(0)));
    }
  }
  const factories = { BinaryDataFactory, CanvasFactory, FilterFactory };
  return { ...factories, disableFontFace: true, useSystemFonts: false, useWorkerFetch: false, verbosity: 0 };
}

class CanvasFactory {
  create(width: number, height: number) {
    const canvas = new OffscreenCanvas(width, height);
    return { canvas, context: canvas.getContext("2d", { willReadFrequently: true })! };
  }

  reset({ canvas }: { canvas: OffscreenCanvas }, width: number, height: number): void {
    Object.assign(canvas, { width, height });
  }

  destroy(made: { canvas: OffscreenCanvas }): void {
    this.reset(made, 0, 0);
  }
}

class FilterFactory {
  addFilter = () => "none";
  addAlphaFilter = this.addFilter;
  addLuminosityFilter = this.addFilter;
  destroy(): void {}
}

async function photoOfPage(library: typeof PdfJs, page: PdfJs.PDFPageProxy): Promise<Photo> {
  const { width, height } = page.getViewport({ scale: 1 });
  const viewOf = (pixels: number) =>
    page.getViewport({ scale: Math.min(RULES.most_scale, Math.sqrt(pixels / Math.max(1, width * height))) });
  const textIn = await textOf(library, page, width * height);
  const viewport = viewOf(textIn(viewOf(RULES.text_pixels)).is_whole ? RULES.text_pixels : RULES.scan_pixels);
  const factory = new CanvasFactory();
  const { canvas, context } = factory.create(Math.ceil(viewport.width), Math.ceil(viewport.height));
  await page.render({ canvas: canvas as unknown as HTMLCanvasElement, viewport, intent: INTENT }).promise;
  const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
  const picture = { width: canvas.width, height: canvas.height, data };
  factory.destroy({ canvas });
  return { ...photoOf(picture), text: textIn(viewport) };
}

/** The page's real text, in the pixels of any view of it. */
async function textOf(
  library: typeof PdfJs,
  page: PdfJs.PDFPageProxy,
  area: number,
): Promise<(view: PdfJs.PageViewport) => TextLayer> {
  const annotations = (await page.getAnnotations()) as { subtype: string }[];
  const { covered, hasHiddenText } = await drawingOf(library, page);
  if (hasHiddenText || annotations.some(({ subtype }) => FILLED_IN.includes(subtype))) return () => NO_TEXT;
  const items: Awaited<ReturnType<typeof page.getTextContent>>["items"] = [];
  // getTextContent loops over this stream in a way that Safari can't.
  const stream = page.streamTextContent({ disableNormalization: true }) as ReadableStream<{ items: typeof items }>;
  await stream.pipeTo(new WritableStream({ write: (chunk) => void items.push(...chunk.items) }));
  return (view) => {
    const runs = items.flatMap((item): Run[] => {
      if (!("str" in item && item.str)) return [];
      const [a, b, c, d, x, y] = library.Util.transform(view.transform, item.transform) as number[];
      return [
        { text: item.str, x, y, angle: Math.atan2(b, a), width: item.width * view.scale, size: Math.hypot(c, d) },
      ];
    });
    return textLayer(runs, covered / Math.max(1, area));
  };
}

/** A picture is a unit square, so its area is the determinant of the matrix that it is drawn with. */
async function drawingOf({ OPS }: typeof PdfJs, page: PdfJs.PDFPageProxy) {
  const { fnArray, argsArray } = await page.getOperatorList({ intent: INTENT });
  const pictures: number[] = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
  const determinant = (matrix: number[] | null) => (matrix ? matrix[0] * matrix[3] - matrix[1] * matrix[2] : 1);
  const saved: number[] = [];
  let [scale, covered, hasHiddenText] = [1, 0, false];
  for (const [at, operator] of fnArray.entries()) {
    const values = argsArray[at] as never[];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(scale);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) scale = saved.pop() ?? 1;
    if (operator === OPS.transform) scale *= determinant(values);
    if (operator === OPS.paintFormXObjectBegin) scale *= determinant(values[0]);
    if (pictures.includes(operator)) covered += Math.abs(scale);
    hasHiddenText ||= operator === OPS.setTextRenderingMode && values[0] === INVISIBLE;
  }
  return { covered, hasHiddenText };
}
