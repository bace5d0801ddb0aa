import { readFileSync } from "node:fs";
import { statFile } from "./files.js";

const MAX_SOURCE_LENGTH = 2 ** 20;
const MAX_FILE_BYTES = 2 ** 26;

/** A file's text. It is empty if the file is a binary, huge or unreadable, since a source is only a help. */
function sourceOf(path: string): string {
  if ((statFile(path)?.size ?? Infinity) > MAX_FILE_BYTES) return "";
  try {
    const bytes = readFileSync(path).subarray(0, MAX_SOURCE_LENGTH);
    return bytes.subarray(0, 16).includes(0) ? "" : bytes.toString();
  } catch {
    return "";
  }
}

/** The texts of these files, up to 1 MB. */
export const joinSources = (paths: readonly string[]): string =>
  [...new Set(paths)].map(sourceOf).join("\n").slice(0, MAX_SOURCE_LENGTH);
