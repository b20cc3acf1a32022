/** What both pages do to their documents. */

import type { PartState } from "../worker/protocol";
import { megabytes } from "./state/messages";
import { type Key, type Lang, LANGUAGES, textOf, type Values } from "./strings";

export const element = <Kind extends HTMLElement = HTMLElement>(id: string) => document.getElementById(id) as Kind;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Text that is the same is left alone, or a screen reader would lose its place in it. */
export function setText(on: HTMLElement, text: string): void {
  if (on.textContent !== text) on.textContent = text;
}

/** Give each element with `data-text` its words in the chosen language. */
export function translate(lang: Lang, values?: Values): void {
  document.documentElement.lang = LANGUAGES[lang].tag;
  for (const labelled of document.querySelectorAll<HTMLElement>("[data-text]")) {
    setText(labelled, textOf(lang, labelled.dataset.text as Key, values));
  }
}

const deviceIsLight = matchMedia("(prefers-color-scheme: light)");

export function applyTheme(theme: string): void {
  const root = document.documentElement;
  root.dataset.theme = theme === "auto" ? (deviceIsLight.matches ? "light" : "dark") : theme;
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", getComputedStyle(root).backgroundColor);
  deviceIsLight.onchange = () => applyTheme(theme);
}

export function drawProgress(lang: Lang, parts: PartState[]): void {
  const going = parts.find((part) => part.is === "downloading");
  element("meter").hidden = !going;
  if (!going) return;
  Object.assign(element("progress"), { max: going.total, value: going.done });
  setText(element("amount"), textOf(lang, "amount", { done: megabytes(going.done), total: megabytes(going.total) }));
}
