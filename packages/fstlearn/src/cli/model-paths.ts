import { extname } from "node:path";

/** The endings of a MODEL. */
export const MODEL_ENDINGS = [".json", ".att", ".dot"] as const;

/** The kind of MODEL that a path names, if it names one and not a BOX. */
export const modelEnding = (path: string): (typeof MODEL_ENDINGS)[number] | undefined =>
  MODEL_ENDINGS.find((ending) => ending === extname(path).toLowerCase());

/** Whether a MODEL is AT&T text, whose identity arcs depend on the symbols that it is read with. */
export const isAttPath = (path: string): boolean => modelEnding(path) === ".att";

/** The files that a MODEL may be read from. */
export const filesOfModel = (path: string): string[] =>
  isAttPath(path) ? ["", ".syms", ".isyms", ".osyms"].map((ending) => path + ending) : [path];

/** Whether a path names a MODEL rather than a BOX. */
export const isModelPath = (path: string): boolean => modelEnding(path) !== undefined && !path.startsWith("npm:");
