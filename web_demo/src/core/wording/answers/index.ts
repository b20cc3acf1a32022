/** A question's one short answer. A port of seesay/wording/answers, which explains each rule. */

import type { Findings } from "../../readers/findings";
import type { Request, Topic } from "../../request";
import { type Answer, answerOf, compose } from "../compose";
import { PHRASES } from "../phrases";
import { answerDisplay } from "./display";
import { answerDate } from "./expiry";
import { answerFind } from "./find";
import { answerCode, answerColour, answerLight, answerWhat } from "./looks";
import { answerTotal } from "./total";

const ANSWERS: Record<Topic, (findings: Findings, request: Request) => Answer> = {
  what: answerWhat,
  read: compose,
  date: answerDate,
  total: answerTotal,
  display: answerDisplay,
  find: answerFind,
  colour: answerColour,
  light: answerLight,
  code: answerCode,
};

export function answerQuestion(findings: Findings, request: Request): Answer {
  const { question, lang } = request;
  if (question?.topic) return ANSWERS[question.topic](findings, request);
  return answerOf("unusable", PHRASES[lang][question?.about ? "ask_safety" : "ask_other"], { reason: "question" });
}
