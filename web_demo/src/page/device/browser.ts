/** What the browser can do. */

export const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Says whether it could. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

// The smallest module with a SIMD instruction, which ONNX Runtime needs.
const SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

/** Why seesay can't run here at all. Safari's Lockdown Mode has no WebAssembly. */
export function obstacle(): "needs_https" | "old_browser" | null {
  if (!isSecureContext) return "needs_https";
  const able = "OffscreenCanvas" in self && "WebAssembly" in self && WebAssembly.validate(new Uint8Array(SIMD));
  return able && "toSorted" in Array.prototype ? null : "old_browser";
}
