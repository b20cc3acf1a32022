/**
 * Telling a whole JPEG from a damaged one by its data. The counterpart of seesay/photo/jpeg.py.
 *
 * A browser shows what it can of a JPEG, and says nothing. After a hole, the blocks land in the wrong places, so that a
 * label is beside another row's amount. No decoder here reports that, so the blocks are counted, and none is decoded.
 */

const [BASELINE, EXTENDED, PROGRESSIVE, TABLES, END, SCAN, RESTARTS] = [0xc0, 0xc1, 0xc2, 0xc4, 0xd9, 0xda, 0xdd];
const COEFFICIENTS = 64;
// Decoders look a few bytes ahead, and some encoders leave a few over.
const SLACK = 16;
// A failed download or a lost sector leaves at least this many zeros.
const HOLE = 256;

/** For each 16 bits, the symbol whose code begins them, times 256, plus that code's length. */
type Table = Uint16Array;
type Block = [dc: Table, ac: Table];

interface Frame {
  width: number;
  height: number;
  isProgressive: boolean;
  /** The blocks across and down that each component has in one unit of a scan, by its id. */
  sampling: Map<number, [across: number, down: number]>;
}

/** One of a rare kind, whose blocks can't be counted, is taken to be whole. */
export function isWholeJpeg(data: Uint8Array): boolean {
  const [tables, finished] = [new Map<number, Table>(), new Set<number>()];
  let [frame, interval] = [undefined as Frame | undefined, 0];
  for (let at = nextMarker(data, 2); at + 3 < data.length && data[at + 1] !== END; at = nextMarker(data, at)) {
    const marker = data[at + 1];
    if (isRestart(marker)) {
      at += 2;
      continue;
    }
    const body = data.subarray(at + 4, (at += 2 + numberAt(data, at + 2)));
    if ([BASELINE, EXTENDED, PROGRESSIVE].includes(marker)) frame = readFrame(body, marker === PROGRESSIVE);
    else if (marker === TABLES) readTables(body, tables);
    else if (marker === RESTARTS) interval = numberAt(body, 0);
    else if (marker === SCAN) {
      if (!frame || !tables.size) return true;
      if (!frame.isProgressive && !isWholeScan(data, at, ...unitsOf(body, frame, tables), interval)) return false;
      for (const coefficient of finishedBy(body, frame)) finished.add(coefficient);
    }
  }
  return !frame || finished.size >= frame.sampling.size * COEFFICIENTS;
}

const numberAt = (data: Uint8Array, at: number) => (data[at] << 8) | data[at + 1];
const isRestart = (marker: number) => marker >= 0xd0 && marker <= 0xd7;
const selectorsOf = (header: Uint8Array) =>
  Array.from({ length: header[0] }, (_, index) => header.subarray(1 + 2 * index));

function nextMarker(data: Uint8Array, from: number): number {
  let at = data.indexOf(0xff, from);
  while (at >= 0 && (data[at + 1] === 0 || data[at + 1] === 0xff)) at = data.indexOf(0xff, at + 1);
  return at < 0 ? data.length : at;
}

function readFrame(body: Uint8Array, isProgressive: boolean): Frame {
  const sampling: Frame["sampling"] = new Map();
  for (let at = 6; at < 6 + 3 * body[5]; at += 3) sampling.set(body[at], [body[at + 1] >> 4, body[at + 1] & 15]);
  return { width: numberAt(body, 3), height: numberAt(body, 1), isProgressive, sampling };
}

function readTables(body: Uint8Array, tables: Map<number, Table>): void {
  for (let at = 0; at < body.length;) {
    const [id, counts, table] = [body[at], body.subarray(at + 1, (at += 17)), new Uint16Array(1 << 16)];
    let code = 0;
    counts.forEach((count, index) => {
      for (const symbol of body.subarray(at, (at += count))) {
        table.fill((symbol << 8) | (index + 1), code, (code += 1 << (15 - index)));
      }
    });
    tables.set(id, table);
  }
}

/** The coefficients, each of one component, whose last bit is in this scan. */
function finishedBy(header: Uint8Array, { isProgressive }: Frame): number[] {
  const [first, last, bits] = isProgressive ? header.subarray(-3) : [0, COEFFICIENTS - 1, 0];
  const span = Array.from({ length: bits & 15 ? 0 : last - first + 1 }, (_, index) => first + index);
  return selectorsOf(header).flatMap(([id]) => span.map((coefficient) => id * COEFFICIENTS + coefficient));
}

/** The blocks in one unit of a scan, and how many units it has. A scan of one component has a block a unit. */
function unitsOf(header: Uint8Array, frame: Frame, tables: Map<number, Table>): [unit: Block[], count: number] {
  const selectors = selectorsOf(header);
  const samplingOf = (id: number) => frame.sampling.get(id) ?? [1, 1];
  const unit = selectors.flatMap(([id, chosen]) => {
    const block = [chosen >> 4, 16 | (chosen & 15)].map((key) => tables.get(key) ?? new Uint16Array()) as Block;
    return new Array<Block>(selectors.length > 1 ? samplingOf(id)[0] * samplingOf(id)[1] : 1).fill(block);
  });
  const [across, down] = [frame.width, frame.height].map((side, axis) => {
    const most = Math.max(...[...frame.sampling.values()].map((factors) => factors[axis]));
    return Math.ceil((side * (selectors.length > 1 ? 1 : samplingOf(selectors[0][0])[axis])) / (8 * most));
  });
  return [unit, across * down];
}

/** Restart markers cut a scan into stretches of `interval` units. */
function isWholeScan(data: Uint8Array, from: number, unit: Block[], count: number, interval: number): boolean {
  for (let left = count; left > 0; left -= interval || count) {
    const end = nextMarker(data, from);
    const stretch = data.subarray(from, end);
    const used = bytesUsed(stretch, unit, Math.min(left, interval || count));
    // Zeros also spell blank blocks, so they are a hole only if they leave real data over.
    if (used > stretch.length + SLACK || (stretch.subarray(used + SLACK).some(Boolean) && hasHole(stretch)))
      return false;
    if (left > (interval || count) && !isRestart(data[end + 1])) return false;
    from = end + 2;
  }
  return true;
}

function bytesUsed(data: Uint8Array, unit: Block[], count: number): number {
  let [at, bits, held] = [0, 0, 0];
  /** A symbol's low half counts the bits of a value that follow it. */
  const next = (table: Table) => {
    while (held < 16) {
      const byte = at < data.length ? data[at] : 0;
      at += byte === 0xff ? 2 : 1;
      bits = (bits << 8) | byte;
      held += 8;
    }
    const entry = table[(bits >> (held - 16)) & 0xffff] || 16;
    held -= (entry & 0xff) + ((entry >> 8) & 15);
    return entry >> 8;
  };
  for (let done = 0; done < count && at <= data.length + SLACK; done++) {
    for (const [dc, ac] of unit) {
      next(dc);
      for (let coefficient = 1; coefficient < COEFFICIENTS; coefficient++) {
        const symbol = next(ac);
        if (!(symbol & 15) && symbol !== 0xf0) break;
        coefficient += symbol >> 4;
      }
    }
  }
  return at;
}

function hasHole(data: Uint8Array): boolean {
  let zeros = 0;
  return data.some((byte) => (zeros = byte ? 0 : zeros + 1) >= HOLE);
}
