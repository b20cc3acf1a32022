/** Which way to move the camera when print runs off the picture. A port of seesay/wording/aim.py. */

import type { Line, Size } from "../readers/findings";
import { heightOf } from "../readers/print/geometry";

/** The key of a phrase, if print comes within `margin` of its own height of an edge. */
export function aimAdvice(lines: Line[], [width, height]: Size, margin: number): string | null {
  const edges = new Set<string>();
  for (const { box } of lines) {
    for (const [x, y] of box) {
      const gaps = { left: x, right: width - x, top: y, bottom: height - y };
      for (const [edge, gap] of Object.entries(gaps)) if (gap <= margin * heightOf(box)) edges.add(edge);
    }
  }
  if (!edges.size) return null;
  return edges.size === 1 ? `aim_${[...edges][0]}` : "aim_back";
}
