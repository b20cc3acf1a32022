/** One photo's print: a coarse pass, and finer ones if that is not enough. As seesay/readers/print/passes.py. */

import { median, sum } from "../../numbers";
import type { DecodedPhoto } from "../../photo/decoded";
import { PRINT } from "../../rules";
import type { Print, Size } from "../findings";
import { cutStrip, sharedArea } from "./boxes";
import { Detection } from "./detection";
import { area, type Box, longSide, shortSide } from "./geometry";
import { Ink } from "./ink";
import type { Networks } from "./networks";
import { flatness, Page } from "./page";
import { fromTheTop, withLarge, withoutDoubles, withPricesWhole } from "./pieces";
import { type Recognised, Recogniser } from "./recognition";
import { Transcript } from "./transcript";

const RULES = PRINT.passes;

const evidenceOf = (found: Recognised[]) => sum(found.map((one) => one.evidence));

/** Close it after use. */
export class Passes {
  readonly #size: Size;
  #large: Box[] = [];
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
    for (const box of await this.#detectLarge()) {
      if (!(await this.#isFalsePositive(box))) this.#large.push(box);
    }
    const [cover, flat] = [this.#page.cover(this.#large), flatness(this.photo.detail(PRINT.page.detail_side))];
    return { size: this.#size, lines: null, cover, coarse_cover: cover, flat, turned: 0 };
  }

  /** Unless `thorough`, a photo in which the coarse pass saw no print is taken to have none. */
  async *finish(coarse: Print, thorough: boolean): AsyncGenerator<Print> {
    const isBusy = coarse.flat >= RULES.screen || this.#large.length >= RULES.many_boxes;
    if (!(thorough || isBusy || (await this.#recogniser.readAll(this.#large)).some((one) => one.isPrint))) {
      yield { ...coarse, lines: [], cover: 0 };
      return;
    }
    const zoom = this.#fineZoom(thorough);
    const fine = new Detection(this.networks, this.#page.pixels, zoom);
    const top = thorough ? await this.#top(fine, zoom) : null;
    const [stoodUp, quarters] = top ? [null, 0] : await this.#stoodUp(fine, zoom);
    const turned = (360 - 90 * quarters) % 360;
    const transcript = new Transcript(this.networks, { ...coarse, turned, mirrored: this.#mirrored });
    if (top) yield* transcript.read(this.#page, this.#recogniser, ...top);
    const boxes = await this.#oneForEachLine(stoodUp ?? (await fine.boxes()), zoom, quarters, thorough);
    yield* transcript.read(this.#page, this.#recogniser, fromTheTop(boxes, quarters));
    yield transcript.whole();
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

  #detect(zoom: number, quarters = 0): Promise<Box[]> {
    return new Detection(this.networks, this.#page.pixels, zoom, quarters).boxes();
  }

  #detectLarge(quarters = 0): Promise<Box[]> {
    return this.#detect(Math.min(1, RULES.coarse_side / this.#page.shortSide), quarters);
  }

  /** At so small a size the detector takes whole objects for a letter. */
  async #isFalsePositive(box: Box): Promise<boolean> {
    const isLetter = longSide(box) < RULES.letter_shape * shortSide(box);
    return isLetter && this.#page.cover([box]) > RULES.huge && !(await this.#recogniser.read(box)).isPrint;
  }

  /** The lines at the top of a long, upright page, to read before the rest is looked at, and those below them. */
  async #top(fine: Detection, zoom: number): Promise<[top: Box[], later: Box[]] | null> {
    const seen = this.#large.length >= RULES.many_boxes && (await fine.top());
    if (!seen) return null;
    const [boxes, foot] = seen;
    const isAbove = (box: Box) => Math.max(...box.map(([, y]) => y)) + shortSide(box) < foot;
    const top = fromTheTop(boxes.filter(isAbove), 0);
    if (this.#sideForSmallPrint(boxes, zoom) || !(await this.#recogniser.areUpright(top))) return null;
    const whole = await this.#whole(top, this.#large.filter(isAbove));
    const priced = await withPricesWhole(whole, this.#tall(), this.#recogniser);
    const missed = this.#large.filter((box) => sharedArea(box, boxes) < area(box) / 2);
    return [fromTheTop(priced, 0), [...missed, ...boxes].filter((box) => !isAbove(box))];
  }

  /** The fine pass's boxes, and how they are turned. The detector does best on level print, so it is stood up. */
  async #stoodUp(fine: Detection, zoom: number): Promise<[Box[], number]> {
    let boxes = zoom === 1 && this.#page.shortSide <= RULES.coarse_side ? this.#large : await fine.boxes();
    const voters = [...boxes, ...this.#large.filter((box) => sharedArea(box, boxes) < area(box) / 2)];
    let quarters = await this.#recogniser.turn(voters);
    if (quarters % 2 === 0 && (await this.#recogniser.isMirrored(voters))) {
      [this.#mirrored, quarters] = [true, 0];
      this.#open(PRINT.page.detail_side);
    }
    if (quarters || this.#mirrored) {
      boxes = await this.#detect(zoom, quarters);
      this.#large = await this.#detectLarge(quarters);
    }
    return [boxes, quarters];
  }

  async #oneForEachLine(boxes: Box[], zoom: number, quarters: number, thorough: boolean): Promise<Box[]> {
    const side = this.#sideForSmallPrint(boxes, zoom);
    if (side) {
      this.#open(Math.max(PRINT.page.detail_side, Math.round(side)));
      return withoutDoubles(await this.#detect(side / this.#page.shortSide, quarters), this.#recogniser);
    }
    const whole = await this.#whole(boxes, this.#large);
    const joined = thorough ? await this.#dotMatrix(whole, quarters) : null;
    return joined ?? withPricesWhole(whole, this.#tall(), this.#recogniser);
  }

  async #whole(boxes: Box[], large: Box[]): Promise<Box[]> {
    return withLarge(await withoutDoubles(boxes, this.#recogniser), large, this.#tall(), this.#recogniser);
  }

  #fineZoom(thorough: boolean): number {
    const [short, least] = [this.#page.shortSide, this.#large.length && Math.min(...this.#large.map(shortSide))];
    const side = thorough || least < this.#tall() ? RULES.fine_side : RULES.small_side;
    return Math.min(least >= 2 * this.#tall() ? 1 : 2, Math.max(1, RULES.small_side / short), side / short);
  }

  #tall(): number {
    return RULES.tall * Math.max(1, this.#page.shortSide / RULES.coarse_side);
  }

  /** The size to look again at, if the lines were small at `zoom` and the photo has more to show. */
  #sideForSmallPrint(boxes: Box[], zoom: number): number | null {
    if (boxes.length < RULES.many_boxes) return null;
    const [height, seen] = [zoom * median(boxes.map(shortSide)), zoom * this.#page.shortSide];
    const side = Math.min((seen * RULES.enlarged) / height, 2 * Math.min(...this.#size));
    return height >= RULES.small || side < RULES.worth_enlarging * seen ? null : side;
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
      const detection = new Detection(this.networks, page.pixels, side / page.shortSide, quarters);
      const again = await recogniser.readAll(await detection.boxes());
      const [sure, scale] = [again.filter((one) => one.isCertain), this.#page.scale / page.scale];
      if (evidenceOf(sure) > evidenceOf(found) - 1 && sure.some((one) => !found.length || this.#isDotted(one, scale))) {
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
}
