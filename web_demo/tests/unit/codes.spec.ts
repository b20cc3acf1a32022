import { expect, test } from "@playwright/test";

import { hasPassword, linksOf } from "../../src/core/wording/code-meaning";

const qr = (text: string) => ({ format: "QR Code", text });

test("only sound web links are offered, each without the text that follows it", () => {
  expect(linksOf(qr("见https://example.org/a?b=1，每日2片"))).toEqual([
    { url: "https://example.org/a?b=1", host: "example.org" },
  ]);
  expect(linksOf(qr("MECARD:URL:https://example.org;EMAIL:me@other.example;;"))).toEqual([
    { url: "https://example.org/", host: "example.org" },
  ]);
  const others = ["javascript://example.org/%0aalert(1)", "ftp://example.org", "https://bank.example;.other.example/"];
  expect(others.map(qr).flatMap(linksOf)).toEqual([]);
});

test("a Wi-Fi code is known to have a password, wherever it stands", () => {
  const texts = ["Guest: WIFI:S:Cafe;P:secret;;", "WIFI:S:Cafe;P:;;", "P:secret"];
  expect(texts.map(qr).map(hasPassword)).toEqual([true, false, false]);
});
