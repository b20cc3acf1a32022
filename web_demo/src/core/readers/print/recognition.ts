/** What a box says, and which way up it is. A port of seesay/readers/print/recognition.py. */

import { argmax, maxBy, mean, sum } from "../../numbers";
import { PRINT } from "../../rules";
import { cutStrip } from "./boxes";
import { between, type Box, heightOf, longSide, type Point, shortSide, turnedBox, widthOf } from "./geometry";
import { type Character, indexedText, isAlphanumeric, isDigit, type Networks, textOf } from "./networks";
import type { Mat } from "./opencv";

const RULES = PRINT.recognition;

export class Recognised {
  readonly text: string;
  /** Of the letters and digits, and of the marks before a digit, such as a decimal point. */
  readonly chances: number[];
  readonly mean: number;
  /** About how many characters are sure. */
  readonly evidence: number;

  constructor(
    readonly box: Box,
    readonly characters: Character[],
  ) {
    const counts = (one: Character, at: number) =>
      isAlphanumeric(one) || (one.text !== " " && at + 1 < characters.length && isDigit(characters[at + 1]));
    this.text = textOf(characters).trim().replace(/\s+/g, " ").replaceAll("°℃", "°C");
    this.chances = characters.filter(counts).map((one) => one.chance);
    this.mean = this.chances.length ? mean(this.chances) : 0;
    this.evidence = sum(this.chances.map((chance) => chance ** 8));
  }

  /** That of its weakest character. A misread digit can be a dose, so one in a number counts for less. */
  get confidence(): number {
    const powers = this.characters.map((one) => Number(isAlphanumeric(one)));
    for (const { 0: number, index } of indexedText(this.characters).matchAll(/[-−.,]?[0-9]+(?:[.,/-][0-9]+)*/g)) {
      powers.fill(number.length === 1 ? RULES.lone_digit_power : RULES.number_power, index, index + number.length);
    }
    return powers.some(Boolean) ? Math.min(...this.characters.map((one, at) => one.chance ** powers[at])) : 0;
  }

  get isPrint(): boolean {
    return this.#reaches(RULES.least_means);
  }

  get isCertain(): boolean {
    return this.chances.length >= RULES.least_certain && Math.min(...this.chances) >= RULES.certain;
  }

  /** Whether it would be believed with no other print in the picture. */
  get standsAlone(): boolean {
    const isPlainDigit = /^[2-9]$/.test(this.text) && this.mean >= RULES.least_plain_digit;
    return isPlainDigit || this.#reaches(RULES.least_means_alone);
  }

  /** Digits, and a few capitals, are as good upside down or in a mirror. */
  get isPlainlyUpright(): boolean {
    return this.isCertain && /\D/.test(this.text) && this.chances.length > RULES.least_certain;
  }

  /** The last of them is for any longer line too. */
  #reaches(leastMeans: number[]): boolean {
    return this.mean >= leastMeans.at(Math.min(this.chances.length, leastMeans.length) - 1)!;
  }
}

/** Reads boxes of one picture, none of them twice. */
export class Recogniser {
  readonly #known = new Map<string, Recognised>();

  constructor(
    private readonly networks: Networks,
    private readonly pixels: Mat,
  ) {}

  /** The box as the page has it, unless it is clearly better read another way up. */
  async read(box: Box): Promise<Recognised> {
    const [first, ...otherWays] = isColumn(box) ? [1, 3, 0] : [0, 2];
    const best = await this.#asItIs(box, first);
    if (best.mean >= (isColumn(box) ? RULES.certain : RULES.retry_below)) return best;
    const others: Recognised[] = [];
    for (const quarters of otherWays) others.push(await this.#asItIs(box, quarters));
    const other = maxBy(others, (found) => found.evidence);
    return other.evidence > Math.max(RULES.clearly_better * best.evidence, best.evidence + 1) ? other : best;
  }

  /** One after another, since a network runs one picture at a time. */
  async readAll(boxes: Box[]): Promise<Recognised[]> {
    const found: Recognised[] = [];
    for (const box of boxes) found.push(await this.read(box));
    return found;
  }

  /** Whether the first few leave no doubt of it, which is quicker to tell than `turn`. */
  async areUpright(boxes: Box[]): Promise<boolean> {
    if (2 * boxes.filter(isColumn).length >= boxes.length) return false;
    let count = 0;
    for (const box of boxes.slice(0, 2 * RULES.voters)) {
      if (!isColumn(box) && (await this.#asItIs(box, 0)).isPlainlyUpright && ++count === 2) return true;
    }
    return false;
  }

  /** By how many quarters the print is turned clockwise. The largest lines decide, and upright wins a doubt. */
  async turn(boxes: Box[]): Promise<number> {
    const votes = [0, 0, 0, 0];
    for (const box of voters(boxes)) {
      const isLong = longSide(box) >= RULES.long * shortSide(box);
      for (const quarters of isColumn(box) ? [1, 3] : isLong ? [0, 2] : [0, 1, 2, 3]) {
        const found = await this.#asItIs(box, quarters);
        const vote = quarters === 1 && (await this.#isStacked(found)) ? 0 : quarters;
        votes[vote] += found.evidence;
        if (quarters === 0 && found.isCertain) break;
      }
    }
    const best = argmax(votes);
    return votes[best] > RULES.clearly_better * votes[0] + 0.5 ? best : 0;
  }

  /** Digits and some capitals are as good in a mirror, so the lines that read badly as they stand decide. */
  async isMirrored(boxes: Box[]): Promise<boolean> {
    let gain = 0;
    for (const box of voters(boxes)) {
      const found = await this.#asItIs(box, 0);
      if (found.isPlainlyUpright) return false;
      if (found.mean >= RULES.certain || isColumn(box)) continue;
      const flipped = await this.#asItIs([box[1], box[0], box[3], box[2]], 0);
      if (flipped.standsAlone || flipped.evidence < found.evidence) {
        gain += flipped.evidence - RULES.clearly_better * (await this.read(box)).evidence;
      }
    }
    return gain > RULES.mirror_gain;
  }

  /** Whether a column's characters stand upright, as Chinese may: its first is then better read with no turn. */
  async #isStacked({ box, text }: Recognised): Promise<boolean> {
    if (/^\p{ASCII}*$/u.test(text) || !isColumn(turnedBox(box, -1))) return false;
    const share = heightOf(box) / widthOf(box);
    const partWay = (from: Point, to: Point) =>
      between(from, to).map((step, axis) => from[axis] + share * step) as Point;
    const first = [box[0], partWay(box[0], box[1]), partWay(box[3], box[2]), box[3]];
    return (await this.#asItIs(first, -1)).evidence >= (await this.#asItIs(first, 0)).evidence;
  }

  async #asItIs(upright: Box, quarters: number): Promise<Recognised> {
    const box = turnedBox(upright, quarters);
    const found =
      this.#known.get(box.join()) ?? new Recognised(box, await this.networks.characters(cutStrip(this.pixels, box)));
    this.#known.set(box.join(), found);
    return found;
  }
}

const isColumn = (box: Box) => heightOf(box) >= RULES.long * widthOf(box);

const voters = (boxes: Box[]) => boxes.toSorted((a, b) => longSide(b) - longSide(a)).slice(0, RULES.voters);
