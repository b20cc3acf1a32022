/** What can go wrong. The page has a sentence for each, which says what to do. */
export type FaultName =
  | "camera_refused"
  | "camera_missing"
  | "camera_taken"
  | "not_a_photo"
  | "heic"
  | "too_large"
  | "pdf_locked"
  | "document_damaged"
  | "too_many_pages"
  | "download_cut"
  | "damaged_file"
  | "needs_https"
  | "old_browser"
  | "failed";

/** Those that are the file's own, so that there is no use in asking more of it. */
export const BAD_FILES: FaultName[] = [
  "not_a_photo",
  "heic",
  "too_large",
  "pdf_locked",
  "document_damaged",
  "too_many_pages",
];
export const DOWNLOAD_FAULTS: FaultName[] = ["download_cut", "damaged_file"];

export class Fault extends Error {
  constructor(
    readonly fault: FaultName,
    cause?: unknown,
  ) {
    super(fault, { cause });
  }
}

export function faultOf(error: unknown): FaultName {
  if (error instanceof Fault) return error.fault;
  console.error(error);
  return "failed";
}
