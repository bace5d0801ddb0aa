// The characters of Unicode, in the order in which they are likely to matter to a program.
import { CharSet } from "@fstlearn/words";

/**
 * Characters that programs often get wrong: their case mappings change the length or cross into ASCII, they are
 * invisible, they break lines, they combine, or they stand at the edge of an encoding.
 */
export const NOTORIOUS = [
  ..."éÉßİıſ\u212aΣσςǅﬁŉĳœłđșẞάдЖא中あ한１²½€™‘’“”–—…",
  ..."\u0301\u0308\u200b\u200d\u202e\u2003\u2028\u2029\u3000\ufe0f\ufeff\u07ff\u0800\ud7ff\ue000\ufffd\uffff",
  ..."😀𐐀𝐀\u{10000}\u{10ffff}",
];

/** The general categories of assigned characters, but for the letters without case. */
const CATEGORIES = "Lu Ll Lt Lm Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Cf Cc".split(" ");
const TRAITS = "CWU CWL CWKCF Cased Case_Ignorable Alphabetic ID_Continue Emoji_Presentation".split(" ");

/** The code points past Latin-1, by the bytes that they take in UTF-8. */
const WIDTHS = ["100-7FF", "800-FFFF", "10000-10FFFF"];

/** All characters, by how much they differ among themselves, as far as the running engine knows. */
export interface Tiers {
  /** Those with a meaning, other than the letters without case. */
  readonly varied: CharSet;
  /** The letters without case, which are most of those with a meaning. */
  readonly uniform: CharSet;
  /** The unassigned and private ones. */
  readonly unassigned: CharSet;
}

let known: Tiers | undefined;

/** The tiers of Unicode. */
export function tiers(): Tiers {
  if (known) return known;
  // Planes 4 to 13 are empty, and 15 and 16 private.
  const planes = CharSet.parse("0-3FFFF E0000-E0FFF");
  const uniform = planes.matching(/\p{Lo}/u);
  const unassigned = CharSet.all.minus(planes).union(planes.matching(/[\p{Cn}\p{Co}]/u));
  return (known = { varied: CharSet.all.minus(uniform).minus(unassigned), uniform, unassigned });
}

/** The characters past Latin-1 that have a meaning. */
export const assignedCharacters = (): string => CharSet.parse("100-10FFFF").minus(tiers().unassigned).text;

/** All the others. */
export const unassignedCharacters = (): string => tiers().unassigned.text;

let firstOfEachKind: string[] | undefined;

/** The first character of each set that agrees in encoded width, general category, and the traits of case and words. */
export function strata(): string[] {
  if (firstOfEachKind) return firstOfEachKind;
  const { varied, uniform } = tiers();
  const having = (name: string): CharSet => varied.matching({ source: `\\p{${name}}`, flags: "" });
  let cells = [uniform, ...CATEGORIES.map(having)].flatMap((cell) =>
    WIDTHS.map((width) => cell.intersect(CharSet.parse(width))),
  );
  for (const trait of TRAITS.map(having))
    cells = cells.flatMap((cell) => [cell.minus(trait), cell.intersect(trait)]).filter(({ size }) => size > 0);
  return (firstOfEachKind = cells.map((cell) => String.fromCodePoint(cell.at(0))));
}
