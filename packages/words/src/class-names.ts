import { CharSet } from "./char-set.js";
import { counted } from "./counted.js";

/** A shorter run is easier to read in full. */
const LEAST_RANGE = 4;

function show(code: number): string {
  const character = String.fromCodePoint(code);
  if (/[\\\][^-]/.test(character)) return `\\${character}`;
  return /[\p{C}\p{M}\p{Z}\p{DI}]/u.test(character) && code !== 0x20 ? `\\u{${code.toString(16)}}` : character;
}

/** A set as a class of a regular expression that is safe on a terminal. Runs past the first `maxRuns` are left out. */
export function showClass(set: CharSet, maxRuns = Infinity, leastRange = LEAST_RANGE): string {
  const runs = set.runs();
  const items = runs.slice(0, maxRuns).map(([start, end]) => {
    if (end - start >= leastRange) return `${show(start)}-${show(end - 1)}`;
    return Array.from({ length: end - start }, (_, i) => show(start + i)).join("");
  });
  return `[${items.join("")}${runs.length > maxRuns ? "…" : ""}]`;
}

/** How many characters a set holds, and the first of them. */
export const describeCharacters = (set: CharSet): string => `${counted(set.size, "character")} ${showClass(set, 12)}`;

const PROPERTIES = ["L", "Lu", "Ll", "Lo", "M", "Mn", "N", "Nd", "P", "S", "White_Space"];
let properties: CharSet[] | undefined;

/** The Unicode properties, as `\p{L}`, whose characters all lie in a set, and what is left of it. For display only. */
export function propertiesOf(set: CharSet): { names: string[]; rest: CharSet } {
  let rest = set;
  // Scanning Unicode takes a tenth of a second, which a short list is not worth.
  if (set.runs().length < 10) return { names: [], rest };
  // These planes hold every character with one of the properties.
  const planes = CharSet.parse("0-3FFFF E0000-E0FFF");
  properties ??= PROPERTIES.map((name) => planes.matching({ source: `\\p{${name}}`, flags: "" }));
  const names = PROPERTIES.filter((_, i) => {
    if (properties![i].minus(rest).size > 0) return false;
    rest = rest.minus(properties![i]);
    return true;
  });
  return { names: names.map((name) => `\\p{${name}}`), rest };
}
