/** The chosen photo, in the camera's place. */

import { element, setText } from "../dom";
import type { Photo, State } from "../state/state";

const [image, canvas] = [element<HTMLImageElement>("chosen"), element<HTMLCanvasElement>("kept")];
let shown: Photo | null = null;

// A file that the browser can't draw is known by its name alone.
image.onload = () => (image.hidden = false);

export function drawPicture({ chosen, opened }: State): void {
  element("camera-off").hidden = chosen !== null;
  element("file-card").hidden = !chosen?.name;
  setText(element("file-name"), chosen?.name ?? "");
  // Only a file that the worker has opened is drawn, since one that is too large would crash the page.
  const photo = chosen === opened ? chosen : null;
  if (photo === shown) return;
  shown = photo;
  URL.revokeObjectURL(image.src);
  image.removeAttribute("src");
  image.hidden = true;
  const source = photo?.source;
  if (source instanceof Blob) image.src = URL.createObjectURL(source);
  const frame = source instanceof ImageBitmap ? source : null;
  Object.assign(canvas, { hidden: !frame, width: frame?.width ?? 0, height: frame?.height ?? 0 });
  if (frame) canvas.getContext("2d")?.drawImage(frame, 0, 0);
}
