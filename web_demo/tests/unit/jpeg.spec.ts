import { expect, test } from "@playwright/test";

import { isWholeJpeg } from "../../src/core/photo/jpeg";
import { runPython } from "../support/python";

// A sheet with noise between blank bands, which an optimised JPEG spells as long runs of zeros.
const DRAW = `
import io, json, random
from PIL import Image
sheet = Image.new("RGB", (1001, 803), "white")
for top in (0, 760):
    sheet.paste(Image.frombytes("RGB", (1001, 40), random.Random(top).randbytes(3 * 1001 * 40)), (0, top))
kinds = {"plain": {}, "optimised": {"optimize": True}, "restarts": {"restart_marker_rows": 1},
         "unsubsampled": {"subsampling": 0}, "progressive": {"progressive": True}}
def saved(image, **options):
    image.save(file := io.BytesIO(), "JPEG", **options)
    return file.getvalue().hex()
print(json.dumps({name: saved(sheet, **how) for name, how in kinds.items()} | {"grey": saved(sheet.convert("L"))}))
`;

test("a JPEG with a hole, or with no end to its data, is told from a whole one", () => {
  const drawn = runPython("-c", DRAW);
  for (const [kind, hex] of Object.entries(JSON.parse(drawn) as Record<string, string>)) {
    const whole = Buffer.from(hex, "hex");
    const [body, end] = [whole.subarray(0, -2), whole.subarray(-2)];
    const sound = [whole, body, Buffer.concat([whole, whole]), Buffer.concat([body, Buffer.alloc(999), end])];
    expect(sound.map(isWholeJpeg), kind).toEqual([true, true, true, true]);
    const [third, half] = [3, 2].map((parts) => Math.floor(whole.length / parts));
    const damaged = [Buffer.from(whole).fill(0, third, 2 * third), Buffer.concat([whole.subarray(0, half), end])];
    expect(damaged.map(isWholeJpeg), kind).toEqual([false, false]);
  }
});
