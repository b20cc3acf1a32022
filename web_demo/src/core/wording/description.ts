/** The sentence, or else the name, or else the kind, or else advice. A port of seesay/wording/description.py. */

import { LANGUAGES } from "../languages";
import { type Findings, type Mention, type Scene, sureName, type Things } from "../readers/findings";
import { SUBJECT_ROLES } from "../readers/things/catalogue";
import type { Request } from "../request";
import { DESCRIPTION as RULES } from "../rules";
import { removeGender } from "./gender";
import { fill, type Phrases, PHRASES } from "./phrases";
import { checkedByPrint, isAmong, isGuess, KNOWN_BY_LABEL } from "./subjects";

export type Status = "ok" | "unsure" | "unusable" | "error";

export interface Description {
  status: Status;
  text: string;
  confidence?: number;
  reason?: string;
  /** What kind of picture of print it is. */
  picture?: string;
  /** Its colour is worth adding, as for a wall or clothes. */
  plain?: boolean;
  /** Print may overrule it. */
  guessed?: boolean;
  /** Any print is the label of the thing that it tells of. */
  labelled?: boolean;
}

const NO_THINGS: Things = { candidates: [], lineage: [], close_up: false };

export function describe(findings: Findings, request: Request): Description {
  const [scene, { quality }] = [findings.scene!, findings];
  const [things, phrases] = [findings.things ?? NO_THINGS, PHRASES[request.lang]];
  const sure = sureName(things);
  const isPrint = things.close_up && things.lineage.some((name) => name.role === "print");
  const picture = isPrint && sure ? fill(phrases.name, { name: sure.said }) : undefined;
  if ((isPrint || scene.is_page) && (!quality || quality === "noise")) {
    return { status: "unusable", text: phrases.text, reason: "text", picture };
  }
  if (quality) return { status: "unusable", text: phrases[quality], reason: quality, plain: quality === "plain" };
  const least: Record<string, number> = RULES.no_subject_from;
  const isBaseless = findings.things && !things.lineage.length && scene.confidence < least[request.lang];
  if (things.close_up || isBaseless || !maySayScene(scene, things)) {
    const named = seconded(things, scene, request.lang);
    return thing(scene, checkedByPrint(named, findings), request, isGuess(things));
  }
  const { confidence } = scene;
  if (scene.doubtful) return { status: "unsure", text: phrases.unsure + sentence(scene, request), confidence };
  return { status: "ok", text: sentence(scene, request), confidence };
}

/** Near misses are common among names that are only just sure, unless the decoder says their last word too. */
function seconded(things: Things, { caption }: Scene, lang: string): Things {
  const { space } = LANGUAGES[lang];
  const lineage = things.lineage.map((name) => {
    const isSaid = (space + caption.toLowerCase()).includes(space + name.name.toLowerCase().split(" ").at(-1));
    return { ...name, sure: name.sure && (isSaid || name.confidence >= RULES.alone_from) };
  });
  return { ...things, lineage };
}

function sentence({ caption }: Scene, { gendered, lang }: Request): string {
  const mends = Object.entries((RULES.mends as Record<string, Record<string, string>>)[lang]);
  const said = gendered ? caption : removeGender(caption, lang);
  return mends.reduce((text, [pattern, mended]) => text.replace(RegExp(pattern, "g"), mended), said);
}

function maySayScene(scene: Scene, things: Things): boolean {
  if (scene.withheld || repeats(scene) || unvouched(scene, things).some(({ role }) => role === "medicine"))
    return false;
  if (scene.doubtful && hasOnlyItsSubject(scene, things)) return false;
  const isPicture = RULES.pictures.includes(things.lineage.at(0)?.key ?? "");
  return !isPicture || scene.mentions.some(({ key }) => RULES.pictures.includes(key));
}

function hasOnlyItsSubject(scene: Scene, things: Things): boolean {
  const others = unvouched(scene, things);
  return others.length < scene.mentions.length && !others.some((other) => other.present);
}

function maySayCloseUp(scene: Scene, things: Things): boolean {
  const subject = things.lineage.at(0);
  if (!things.close_up || !subject?.sure || subject.role === "surface" || isAmong(things, RULES.worn)) return false;
  if (scene.doubtful || scene.withheld || repeats(scene)) return false;
  const isNamed = scene.mentions.some((mention) => mention.thing === subject.thing);
  return isNamed && unvouched(scene, things).every(({ present, role }) => present && !KNOWN_BY_LABEL.includes(role));
}

function unvouched(scene: Scene, things: Things): Mention[] {
  const vouched = things.lineage.filter((name) => name.sure).map((name) => name.thing);
  return scene.mentions.filter((mention) => !vouched.includes(mention.thing));
}

function repeats({ mentions }: Scene): boolean {
  const named = mentions.filter(({ role, key }) => SUBJECT_ROLES.includes(role) && !RULES.repeated.includes(key));
  return new Set(named.map((mention) => mention.thing)).size < named.length;
}

function thing(scene: Scene, things: Things, request: Request, guessed: boolean): Description {
  const described: Description = maySayCloseUp(scene, things)
    ? { status: "ok", text: sentence(scene, request), confidence: things.lineage[0].confidence }
    : named(things, PHRASES[request.lang]);
  const labelled = things.close_up && (isAmong(things, RULES.packets) || Boolean(sureName(things)));
  return { ...described, guessed, labelled };
}

function named(things: Things, phrases: Phrases): Description {
  const kind = sureName(things);
  const least = kind || isAmong(things, RULES.packets) ? 0 : RULES.lone_guess_from;
  const name = things.lineage.find(({ confidence }) => confidence >= least);
  if (!name) return { status: "unusable", text: phrases.unknown, reason: "unknown", plain: true };
  const phrase = name.sure ? phrases.name : kind ? phrases.perhaps : phrases.maybe;
  return {
    status: name.sure ? "ok" : "unsure",
    text: fill(phrase, { name: name.said, kind: kind?.said ?? "" }),
    confidence: name.confidence,
    plain: name.role === "surface" || isAmong(things, RULES.worn),
  };
}
