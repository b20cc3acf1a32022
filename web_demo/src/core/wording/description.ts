/** The sentence, or else the name, or else the kind, or else advice. A port of seesay/wording/description.py. */

import { type Findings, type Scene, sureName, type Things } from "../readers/findings";
import type { Request } from "../request";
import { removeGender } from "./gender";
import { fill, type Phrases, PHRASES } from "./phrases";

export type Status = "ok" | "unsure" | "unusable" | "error";

export interface Description {
  status: Status;
  text: string;
  confidence?: number;
  reason?: string;
  /** What kind of picture of print it is. */
  picture?: string;
  /** It says little, as of a wall or a cloth. */
  plain?: boolean;
}

const NO_THINGS: Things = { candidates: [], lineage: [], close_up: false };
const KNOWN_BY_LABEL = ["contents", "medicine"];

export function describe(findings: Findings, request: Request): Description {
  const [scene, { quality }] = [findings.scene!, findings];
  const [things, phrases] = [findings.things ?? NO_THINGS, PHRASES[request.lang]];
  const sure = sureName(things);
  const picture = sure?.role === "print" && things.close_up ? fill(phrases.name, { name: sure.said }) : undefined;
  if ((picture || scene.is_page) && (!quality || quality === "noise")) {
    return { status: "unusable", text: phrases.text, reason: "text", picture };
  }
  if (quality) return { status: "unusable", text: phrases[quality], reason: quality, plain: quality === "plain" };
  if (!maySay(scene, things)) return named(things, phrases);
  const sentence = request.gendered ? scene.caption : removeGender(scene.caption, request.lang);
  if (things.close_up && sure) return { status: "ok", text: sentence, confidence: sure.confidence };
  if (scene.doubtful) return { status: "unsure", text: phrases.unsure + sentence, confidence: scene.confidence };
  return { status: "ok", text: sentence, confidence: scene.confidence };
}

function maySay(scene: Scene, things: Things): boolean {
  const vouched = things.lineage.filter((name) => name.sure).map((name) => name.thing);
  const others = scene.mentions.filter((mention) => !vouched.includes(mention.thing));
  if (!things.close_up) return !scene.withheld && others.every((mention) => mention.role !== "medicine");
  const subject = things.lineage.at(0);
  if (!subject?.sure || subject.role === "surface") return false;
  const named = new Set(scene.mentions.map((mention) => mention.thing));
  if (!named.has(subject.thing) || named.size < scene.mentions.length) return false;
  return others.every((mention) => mention.present && !KNOWN_BY_LABEL.includes(mention.role));
}

function named(things: Things, phrases: Phrases): Description {
  const [name, kind] = [things.lineage.at(0), sureName(things)];
  if (!name) return { status: "unusable", text: phrases.unknown, reason: "unknown", plain: true };
  const phrase = name.sure ? phrases.name : kind ? phrases.perhaps : phrases.maybe;
  return {
    status: name.sure ? "ok" : "unsure",
    text: fill(phrase, { name: name.said, kind: kind?.said ?? "" }),
    confidence: name.confidence,
    plain: name.role === "surface",
  };
}
