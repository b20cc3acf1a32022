/** From a reading to finished lines. A port of seesay/readers/print/checks.py, which gives the reasons. */

import { pairwise } from "../../lists";
import { range, sum } from "../../numbers";
import { PRINT } from "../../rules";
import type { Line } from "../findings";
import { cutStrip } from "./boxes";
import { withFractions } from "./fractions";
import { type Box, heightOf, partOf, widthOf } from "./geometry";
import { Ink } from "./ink";
import { withLetters, withRn } from "./lookalikes";
import { crossedOut, hasLostPoint, hasWornTwin, mayHideCents, withRaised, withSpaces } from "./marks";
import { type Character, indexedText, isAlphanumeric, isDigit, type Networks, textOf } from "./networks";
import type { Page } from "./page";
import { type Blob, middleRows, rowOf } from "./planes";
import { Recognised } from "./recognition";
import { isCut, Surroundings } from "./surroundings";

const RULES = PRINT.checks;
const ODD_NUMBER = new RegExp(RULES.odd_number);

const widthIn = (glyphs: Blob[]) => sum(glyphs.map((glyph) => glyph.width));

const numbersIn = (text: string) =>
  (
    text
      .normalize("NFKC")
      .replaceAll(" ", "")
      .match(/[0-9]+(?:[.,][0-9]+)*/g) ?? []
  ).join(" ");

/** One box's reading, beside its ink. The glyphs that it skipped lie before its letters, among them or after. */
export class Checks {
  readonly #skipped: Blob[];
  readonly #among: Blob[];
  readonly #ends: [before: Blob[], after: Blob[]];
  #surroundings?: Surroundings;

  private constructor(
    private readonly networks: Networks,
    private readonly page: Page,
    private readonly ink: Ink,
    private readonly found: Recognised,
    private readonly firstText: string,
  ) {
    const skipped = (this.#skipped = ink.unexplained(found.characters));
    const places = found.characters.filter(isAlphanumeric).map((one) => ink.x(one));
    const [first, last] = [places[0] ?? 0, places.at(-1) ?? 0];
    this.#among = skipped.filter(({ x }) => first <= x && x <= last);
    this.#ends = [skipped.filter(({ x }) => x < first), skipped.filter(({ x }) => x > last)];
  }

  static async of(networks: Networks, page: Page, { box, characters, isPrint, text }: Recognised): Promise<Checks> {
    const ink = new Ink(cutStrip(page.pixels, box, PRINT.ink.height));
    const found = new Recognised(box, isPrint ? await withFractions(characters, ink, networks) : characters);
    return new Checks(networks, page, ink, found, text);
  }

  /** None for noise, and several if only a part is crossed out or unread. */
  async lines(): Promise<Line[]> {
    const { found } = this;
    const script = (glyphs: Blob[]) => this.#line(this.#span(glyphs[0].left, glyphs.at(-1)!.right), "script");
    if (this.#isCode()) return [];
    if (!found.isPrint) return this.#unread();
    if (this.#isForeign()) return [...this.#longNumbers(), script(this.#skipped)];
    if (this.#isScrap()) return found.chances.length > 1 ? [this.#line(found.box, null)] : [];
    return [...(await this.#read()), ...this.#ends.filter((end) => end.length > 1).map(script)];
  }

  /** Lines beside this one that are too blurred for the detector. */
  smudges(): Box[] {
    return this.found.standsAlone && this.found.chances.length > 2 ? this.#around().smudges() : [];
  }

  #around(): Surroundings {
    return (this.#surroundings ??= new Surroundings(this.page.pixels, this.found.box, this.ink));
  }

  #isCode(): boolean {
    const [{ width, height, mask }, count] = [this.ink, Math.max(1, this.found.chances.length)];
    if (count >= RULES.scrap || width >= RULES.unread_width * count * height) return false;
    const middle = middleRows(mask, 4);
    const starts = range(middle.height).flatMap((y) => pairwise(rowOf(middle, y)).filter(([a, b]) => b > a));
    return starts.length / middle.height > RULES.most_strokes * count;
  }

  #isScrap(): boolean {
    const [{ chances, characters }, { sure }] = [this.found, PRINT.wording];
    const number = characters.filter((one) => isDigit(one) && one.chance >= sure);
    return (
      chances.filter((one) => one < sure).length > RULES.scrap_weak * chances.length && number.length < RULES.scrap
    );
  }

  #unread(): Line[] {
    const [{ ink }, { box }] = [this, this.found];
    const shape = widthOf(box) / heightOf(box);
    const isLong = shape >= RULES.unread_width || (shape > 1 && ink.blobs.length >= RULES.unread_marks);
    const isRow = isLong && widthIn(ink.letters()) >= RULES.unread_fill * ink.width;
    if (!isRow || ink.contrast < RULES.unread_contrast || ink.isRepetitive()) return [];
    return [this.#line(box, this.#isForeign() ? "script" : null)];
  }

  #isForeign(): boolean {
    if (this.#skipped.length < 2) return false;
    const whole = widthIn(this.ink.letters());
    const isScrap = this.found.chances.length < RULES.scrap || !this.found.isPrint;
    const isHoled = this.#among.length > 1 && widthIn(this.#among) >= RULES.foreign_among * whole;
    return isHoled || (isScrap && widthIn(this.#skipped) >= RULES.foreign_share * whole);
  }

  #longNumbers(): Line[] {
    const [{ ink }, { characters }] = [this, this.found];
    return [...indexedText(characters).matchAll(/[0-9]{2,}(?:[.:/-] ?[0-9]{2,})+/g)]
      .map(({ 0: number, index }) => characters.slice(index, index + number.length))
      .filter((run) => !this.#among.some(({ x }) => ink.x(run[0]) < x && x < ink.x(run.at(-1)!)))
      .map((run) => this.#part(run, this.#boxOf(run)));
  }

  async #read(): Promise<Line[]> {
    const [{ ink }, { box }] = [this, this.found];
    const characters = withRaised(withSpaces(withLetters(this.found.characters), ink), ink);
    const [hasGlare, cut] = [this.#around().hasGlare(), isCut(box, ink, characters, this.page.bounds)];
    const ceiling = hasGlare || (await this.#fails(characters)) ? RULES.failed : 1;
    return crossedOut(characters, ink).map(([run, crossed_out], _, runs) => {
      const line = this.#part(run, runs.length > 1 ? this.#boxOf(run) : box);
      const confidence = Math.min(ceiling, line.confidence);
      return { ...line, confidence, cause: hasGlare ? "glare" : null, cut, crossed_out };
    });
  }

  async #fails(characters: Character[]): Promise<boolean> {
    const isOdd = ODD_NUMBER.test(new Recognised(this.found.box, characters).text);
    const isMarked = [hasLostPoint, mayHideCents, hasWornTwin].some((check) => check(characters, this.ink));
    return isOdd || isMarked || this.#skipsALetter() || this.#readsOtherwise();
  }

  #skipsALetter(): boolean {
    const { ink } = this;
    const isLetter = ([mark, ...others]: Blob[], side: number) => {
      if (!mark || others.length) return false;
      const gapTo = (one: Blob) => Math.abs(one.x - mark.x) - (one.width + mark.width) / 2;
      const isClose = ink.glyphs.some((one) => one !== mark && gapTo(one) < RULES.word_gap * ink.size);
      return isClose || ink.glyphs.length === 1 || (side ? /\d$/ : /^\d/).test(this.found.text);
    };
    return this.#among.length > 0 || this.#ends.some(isLetter);
  }

  /** Large digits may be a display's. */
  async #readsOtherwise(): Promise<boolean> {
    const { box, text, chances, characters } = this.found;
    const digits = characters.filter(isDigit);
    const isNumeral = digits.length >= RULES.numeral_share * chances.length;
    if (!isNumeral || text !== this.firstText || heightOf(box) < RULES.numeral_height * this.page.shortSide)
      return false;
    if (/^[0-9 ]{2,}[.,]?$/.test(text) && !this.#standClear(digits)) return true;
    const beside = (RULES.numeral_beside * heightOf(box)) / widthOf(box);
    const strip = cutStrip(
      this.page.pixels,
      partOf(box, -beside, 1 + beside),
      PRINT.networks.line_height,
      RULES.stretch,
    );
    return numbersIn(text) !== numbersIn(textOf(await this.networks.characters(strip)));
  }

  #standClear(digits: Character[]): boolean {
    const { ink } = this;
    const glyphs = [...new Set(digits.map((one) => ink.glyphOf(one)))];
    const areApart = glyphs.length === digits.length && glyphs.every((one) => one && one.height < ink.height);
    return areApart && ink.contrast >= RULES.clear_contrast;
  }

  #part(run: Character[], box: Box): Line {
    const { text, confidence } = new Recognised(box, run);
    return { text: withRn(text), confidence: Math.round(1000 * confidence) / 1000, box: this.page.inPhoto(box) };
  }

  #boxOf(run: Character[]): Box {
    return this.#span(this.ink.x(run[0]) - this.ink.size / 2, this.ink.x(run.at(-1)!) + this.ink.size / 2);
  }

  #span(left: number, right: number): Box {
    return partOf(this.found.box, Math.max(0, left / this.ink.width), Math.min(1, right / this.ink.width));
  }

  #line(box: Box, cause: Line["cause"]): Line {
    return { text: "", confidence: 0, box: this.page.inPhoto(box), cause };
  }
}
