import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** Run the Python that has seesay, and return what it printed. SEESAY_PYTHON may be relative to the project's root. */
export function runPython(...args: string[]): string {
  const cwd = join(import.meta.dirname, "../../..");
  return execFileSync(process.env.SEESAY_PYTHON ?? "python", args, { cwd, encoding: "utf8", maxBuffer: 1e7 });
}
