import { expect, test } from "@playwright/test";

import { closestFocusing } from "../../src/page/device/lenses";
import { MOST_LETTERS, utterancesOf } from "../../src/page/utterances";

const lensAmong = (...labels: string[]) =>
  closestFocusing(labels.map((label) => ({ kind: "videoinput", label, deviceId: label })));

test("the lens that focuses closest is chosen, where the names tell", () => {
  const android = ["camera2 1, facing front", "camera2 2, facing back", "camera2 0, facing back"];
  expect(lensAmong(...android)).toBe("camera2 0, facing back");
  expect(lensAmong("Back Dual Wide Camera", "Back Camera", "Back Triple Camera")).toBe("Back Triple Camera");
  expect(lensAmong("前置相机", "后置双广角镜头", "后置相机")).toBe("后置双广角镜头");
  expect(lensAmong("", "")).toBeUndefined();
  expect(lensAmong("Integrated Webcam")).toBeUndefined();
});

for (const [unit, ending] of [
  ["Take 2.5 ml twice a day. ", /day\. $/],
  ["每次2.5毫克，饭后服用。", /。$/],
  ["1,234.50 ", /50 $/],
  ["每次12.5毫克", /[^\d.]$/],
  ["a😀😀", /a$|😀$/u],
] as const) {
  test(`a long run of "${unit}" is cut into utterances, and never in a number or a letter`, () => {
    const pieces = utterancesOf(unit.repeat(900));
    expect(pieces.join("")).toBe(unit.repeat(900));
    expect(pieces.filter((piece) => piece.length > MOST_LETTERS || !ending.test(piece))).toEqual([]);
  });
}
