/** One photo's print: a coarse pass, and finer ones if that is not enough. As seesay/readers/print/passes.py. */

import { median, sum } from "../../numbers";
import type { DecodedPhoto } from "../../photo/decoded";
import { PRINT } from "../../rules";
import type { Line, Print, Size } from "../findings";
import { cutStrip, overlap } from "./boxes";
import { Checks } from "./checks";
import { area, type Box, heightOf, longSide, shortSide, widthOf } from "./geometry";
import { Ink } from "./ink";
import { withoutLookalikes } from "./lookalikes";
import type { Networks } from "./networks";
import { flatness, Page } from "./page";
import { fromTheTop, withLarge, withoutDoubles, withPricesWhole } from "./pieces";
import { type Recognised, Recogniser } from "./recognition";

const RULES = PRINT.passes;

const evidenceOf = (found: Recognised[]) => sum(found.map((one) => one.evidence));
const sharedArea = (box: Box, others: Box[]) => sum(others.map((other) => overlap(box, other)));

/** Close it after use. */
export class Passes {
  readonly #size: Size;
  readonly #large: Box[] = [];
  readonly #pages: Page[] = [];
  #page!: Page;
  #recogniser!: Recogniser;
  #mirrored = false;

  constructor(
    private readonly networks: Networks,
    private readonly photo: DecodedPhoto,
  ) {
    this.#size = [photo.whole.width, photo.whole.height];
    this.#open(PRINT.page.detail_side);
  }

  /** It has no lines yet. */
  async coarse(): Promise<Print> {
    for (const box of await this.#detect(RULES.coarse_side)) {
      if (!(await this.#isFalsePositive(box))) this.#large.push(box);
    }
    const [cover, flat] = [this.#page.cover(this.#large), flatness(this.photo.detail(PRINT.page.detail_side))];
    return { size: this.#size, lines: null, cover, coarse_cover: cover, flat, turned: 0 };
  }

  /** Unless `thorough`, a photo in which the coarse pass saw no print is taken to have none. */
  async *finish(coarse: Print, thorough: boolean): AsyncGenerator<Print> {
    const isBusy = coarse.flat >= RULES.screen || this.#large.length >= RULES.many_boxes;
    if (thorough || isBusy || (await this.#recogniser.readAll(this.#large)).some((one) => one.isPrint)) {
      yield* this.#read(coarse, ...(await this.#find(thorough)));
    } else yield { ...coarse, lines: [], cover: 0 };
  }

  close(): void {
    for (const page of this.#pages.splice(0)) page.close();
  }

  #open(side: number): void {
    this.close();
    this.#page = Page.of(this.photo.detail(side), this.#size, this.#mirrored);
    this.#pages.push(this.#page);
    this.#recogniser = new Recogniser(this.networks, this.#page.pixels);
  }

  #detect(side: number, quarters = 0): Promise<Box[]> {
    return this.#page.detect(this.networks, Math.min(1, side / this.#page.shortSide), quarters);
  }

  /** At so small a size the detector takes whole objects for a letter. */
  async #isFalsePositive(box: Box): Promise<boolean> {
    const isLetter = longSide(box) < RULES.letter_shape * shortSide(box);
    return isLetter && this.#page.cover([box]) > RULES.huge && !(await this.#recogniser.read(box)).isPrint;
  }

  /** A box for each line, and how they are turned. The detector does best on level print, so it is stood up. */
  async #find(thorough: boolean): Promise<[Box[], number]> {
    const [zoom, { networks }] = [this.#fineZoom(thorough), this];
    let large = this.#large;
    let boxes =
      zoom === 1 && this.#page.shortSide <= RULES.coarse_side ? large : await this.#page.detect(networks, zoom);
    const voters = [...boxes, ...large.filter((box) => sharedArea(box, boxes) < area(box) / 2)];
    let quarters = await this.#recogniser.turn(voters);
    if (quarters % 2 === 0 && (await this.#recogniser.isMirrored(voters))) {
      [this.#mirrored, quarters] = [true, 0];
      this.#open(PRINT.page.detail_side);
    }
    if (quarters || this.#mirrored) {
      boxes = await this.#page.detect(networks, zoom, quarters);
      large = await this.#detect(RULES.coarse_side, quarters);
    }
    const closer = await this.#smallPrint(boxes, zoom, quarters);
    if (closer) return [await withoutDoubles(closer, this.#recogniser), quarters];
    boxes = await withLarge(await withoutDoubles(boxes, this.#recogniser), large, this.#tall(), this.#recogniser);
    const joined = thorough ? await this.#dotMatrix(boxes, quarters) : null;
    return [joined ?? (await withPricesWhole(boxes, this.#recogniser)), quarters];
  }

  #fineZoom(thorough: boolean): number {
    const [short, least] = [this.#page.shortSide, this.#large.length && Math.min(...this.#large.map(shortSide))];
    const side = thorough || least < this.#tall() ? RULES.fine_side : RULES.small_side;
    return Math.min(least >= 2 * this.#tall() ? 1 : 2, Math.max(1, RULES.small_side / short), side / short);
  }

  #tall(): number {
    return RULES.tall * Math.max(1, this.#page.shortSide / RULES.coarse_side);
  }

  /** The lines found again from closer, if they were small at `zoom` and the photo has more to show. */
  async #smallPrint(boxes: Box[], zoom: number, quarters: number): Promise<Box[] | null> {
    if (boxes.length < RULES.many_boxes) return null;
    const [height, seen] = [zoom * median(boxes.map(shortSide)), zoom * this.#page.shortSide];
    const side = Math.min((seen * RULES.enlarged) / height, 2 * Math.min(...this.#size));
    if (height >= RULES.small || side < RULES.worth_enlarging * seen) return null;
    this.#open(Math.max(PRINT.page.detail_side, Math.round(side)));
    return this.#page.detect(this.networks, side / this.#page.shortSide, quarters);
  }

  /** Up close, print made of dots is missed or broken up. Its dots are joined, if it then reads better. */
  async #dotMatrix(boxes: Box[], quarters: number): Promise<Box[] | null> {
    if (boxes.length > RULES.most_dotted) return null;
    const found = (await this.#recogniser.readAll(boxes)).filter((one) => one.isPrint);
    if (found.some((one) => one.isCertain) && !found.some((one) => this.#isDotted(one, 1))) return null;
    for (const side of RULES.far_sides) {
      const page = this.#page.withDotsJoined(side);
      this.#pages.push(page);
      const recogniser = new Recogniser(this.networks, page.pixels);
      const again = await recogniser.readAll(await page.detect(this.networks, side / page.shortSide, quarters));
      const [sure, scale] = [again.filter((one) => one.isCertain), this.#page.scale / page.scale];
      if (evidenceOf(sure) > evidenceOf(found) - 1 && sure.some((one) => this.#isDotted(one, scale))) {
        [this.#page, this.#recogniser] = [page, recogniser];
        return again.map((one) => one.box);
      }
    }
    return null;
  }

  #isDotted({ box, chances }: Recognised, scale: number): boolean {
    const scaled: Box = box.map(([x, y]) => [scale * x, scale * y]);
    return new Ink(cutStrip(this.#page.pixels, scaled, PRINT.ink.height)).blobs.length >= RULES.dots * chances.length;
  }

  /** The lines so far, after each batch. In a photo, they count only once one is plainly print. */
  async *#read(coarse: Print, boxes: Box[], quarters: number): AsyncGenerator<Print> {
    const print = { ...coarse, turned: (360 - 90 * quarters) % 360, mirrored: this.#mirrored };
    const [rest, taken] = [fromTheTop(boxes, quarters), [...boxes]];
    let [isPrint, lines] = [coarse.flat >= RULES.screen, [] as Line[]];
    while (rest.length) {
      const [batch, read] = [await this.#recogniser.readAll(rest.splice(0, RULES.batch)), [] as Line[]];
      for (const found of batch) read.push(...(await this.#lines(found, taken)));
      lines = [...lines, ...withoutLookalikes(read)];
      isPrint ||= batch.some((found) => found.standsAlone);
      if (isPrint && rest.length) yield { ...print, lines, pending: rest.map((box) => this.#unread(box)) };
    }
    if (!isPrint) lines = lines.filter((line) => line.cause === "script" && !line.text);
    const covered = sum(lines.map(({ text, box }) => (text ? widthOf(box) * heightOf(box) : 0)));
    yield { ...print, lines, cover: covered / (this.#size[0] * this.#size[1]) };
  }

  /** A box's lines, and the smudges beside it that no box has `taken` yet. */
  async #lines(found: Recognised, taken: Box[]): Promise<Line[]> {
    const checks = await Checks.of(this.networks, this.#page, found);
    const lines = await checks.lines();
    for (const smudge of checks.smudges()) {
      if (sharedArea(smudge, taken) >= area(smudge) / 4) continue;
      taken.push(smudge);
      lines.push(this.#unread(smudge));
    }
    return lines;
  }

  #unread(box: Box): Line {
    return { text: "", confidence: 0, box: this.#page.inPhoto(box) };
  }
}
