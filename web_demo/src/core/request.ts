/** What a caller wants to know of a photo. A port of seesay/request.py. */

export type Task = "describe" | "read" | "scan" | "look";
export type Topic = "what" | "read" | "date" | "total" | "display" | "find" | "colour" | "light" | "code";
export type ReadMode = "auto" | "always" | "never" | "missing";

export interface Question {
  topic: Topic | null;
  about: string | null;
  subjects: string[];
  words: string[];
}

export interface Request {
  task: Task;
  lang: string;
  read: ReadMode;
  beam: number | null;
  gendered: boolean;
  aim: boolean;
  passwords: boolean;
  question: Question | null;
  /** Requests with one number are about one picture, so what was found for the last of them is not read again. */
  photo: number | null;
}

const DEFAULTS: Request = {
  task: "describe",
  lang: "en",
  read: "auto",
  beam: null,
  gendered: false,
  aim: false,
  passwords: false,
  question: null,
  photo: null,
};

export const requestOf = (fields: Partial<Request>): Request => ({ ...DEFAULTS, ...fields });

const TASKS: Partial<Record<Topic, Task>> = { what: "describe", code: "scan", colour: "look", light: "look" };

/** A question reads all the print or none, so that the next one can use it. */
export function asking(question: Question, fields: Partial<Request>): Request {
  const task = question.topic ? (TASKS[question.topic] ?? "read") : "look";
  return requestOf({ ...fields, task, read: task === "look" ? "never" : "always", question });
}

export const wantsCodes = ({ read }: Request) => read === "auto" || read === "always";
export const wantsPrint = (request: Request) => wantsCodes(request) && request.task !== "scan";
