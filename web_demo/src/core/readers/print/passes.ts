/** One photo's print: a coarse pass, and a fine one if that is not enough. As seesay/readers/print/passes.py. */

import { sum } from "../../numbers";
import type { DecodedPhoto } from "../../photo/decoded";
import type { Picture } from "../../photo/picture";
import { PRINT } from "../../rules";
import type { Print, Size } from "../findings";
import { overlap } from "./boxes";
import { area, type Box, longSide, shortSide } from "./geometry";
import type { Networks } from "./networks";
import { flatness, Page } from "./page";
import { type Recognised, Recogniser } from "./recognition";

const RULES = PRINT.passes;

/** Close it after use. */
export class Passes {
  readonly #image: Picture;
  readonly #size: Size;
  readonly #page: Page;
  readonly #recogniser: Recogniser;
  readonly #zoom: number;
  readonly #boxes: Box[] = [];

  constructor(
    private readonly networks: Networks,
    photo: DecodedPhoto,
  ) {
    this.#image = photo.detail(PRINT.page.detail_side);
    this.#size = [photo.whole.width, photo.whole.height];
    this.#page = new Page(this.#image, this.#size);
    this.#recogniser = new Recogniser(networks, this.#page.pixels);
    this.#zoom = Math.min(1, RULES.coarse_side / this.#page.shortSide);
  }

  /** It has no lines yet. */
  async coarse(): Promise<Print> {
    for (const box of await this.#page.detect(this.networks, this.#zoom)) {
      if (!(await this.#isFalsePositive(box))) this.#boxes.push(box);
    }
    const cover = this.#cover(this.#boxes);
    return { size: this.#size, lines: null, cover, coarse_cover: cover, flat: flatness(this.#image), turned: 0 };
  }

  /** Unless `thorough`, a photo whose coarse pass saw only large print, or none, is taken to have no other. */
  async finish(coarse: Print, thorough: boolean): Promise<Print> {
    const known = thorough ? null : await this.#fromCoarse(coarse);
    const [seen, quarters] = known ? [known, 0] : await this.#fromFine();
    const found = coarse.flat >= RULES.screen || seen.some((one) => one.standsAlone) ? seen : [];
    const lines = found.map(({ text, chances, box }) => ({
      text,
      confidence: Math.round(1000 * Math.min(...chances)) / 1000,
      box: this.#page.inPhoto(box),
    }));
    const cover = this.#cover(found.map((one) => one.box));
    return { ...coarse, lines, cover, turned: (360 - 90 * quarters) % 360 };
  }

  close(): void {
    this.#page.close();
  }

  /** At so small a size the detector takes whole objects for a letter. */
  async #isFalsePositive(box: Box): Promise<boolean> {
    return this.#cover([box]) > RULES.huge && !(await this.#recogniser.read(box)).isPrint;
  }

  /** The lines, or null if it takes the fine pass to know them. */
  async #fromCoarse(coarse: Print): Promise<Recognised[] | null> {
    if (coarse.flat >= RULES.screen || this.#boxes.length >= RULES.many_boxes) return null;
    const found: Recognised[] = [];
    for (const box of this.#boxes) {
      const one = await this.#recogniser.read(box);
      if (!one.isPrint) continue;
      if (!one.isCertain || !this.#isTall(box) || one.box.join() !== box.join()) return null;
      found.push(one);
    }
    return !found.length || found.length === this.#boxes.length ? found : null;
  }

  /** The lines, and how they are turned. The detector does best on level print, so a turned page is stood up. */
  async #fromFine(): Promise<[Recognised[], number]> {
    const [page, { networks }] = [this.#page, this];
    const isLarge = this.#boxes.length > 0 && this.#boxes.every((box) => this.#isTall(box, 2 * RULES.tall));
    const zoom = Math.min(
      isLarge ? 1 : 2,
      Math.max(1, RULES.small_side / page.shortSide),
      RULES.fine_side / page.shortSide,
    );
    const level = zoom === this.#zoom ? this.#boxes : await page.detect(networks, zoom);
    const missed = this.#boxes.filter((box) => sum(level.map((other) => overlap(box, other))) < area(box) / 2);
    const quarters = await this.#recogniser.turn([...level, ...missed]);
    let found: Recognised[] = [];
    for (const box of quarters ? await page.detect(networks, zoom, quarters) : level) {
      const one = await this.#recogniser.read(box);
      if (one.isPrint) found.push(one);
    }
    for (const box of quarters ? await page.detect(networks, this.#zoom, quarters) : this.#boxes) {
      found = await this.#withLarge(found, box);
    }
    return [found, quarters];
  }

  /** Up close the detector breaks up or misses very large letters, which the coarse pass saw whole. */
  async #withLarge(found: Recognised[], box: Box): Promise<Recognised[]> {
    const parts = found.filter((one) => overlap(box, one.box) > Math.min(area(box), area(one.box)) / 2);
    if (parts.length && (!this.#isTall(box) || longSide(parts[0].box) > 0.85 * longSide(box))) return found;
    const whole = await this.#recogniser.read(box);
    const least = sum(parts.map((one) => one.evidence)) - Math.max(0.3, parts.length - 0.7);
    return whole.isPrint && whole.evidence > least ? [...found.filter((one) => !parts.includes(one)), whole] : found;
  }

  #isTall(box: Box, least = RULES.tall): boolean {
    return shortSide(box) * this.#zoom >= least;
  }

  #cover(boxes: Box[]): number {
    return sum(boxes.map(area)) / (this.#size[0] * this.#size[1] * this.#page.scale ** 2);
  }
}
