// The characters of Unicode, in the order in which they are likely to matter to a program.

/**
 * Characters that programs often get wrong: their case mappings change the length or cross into ASCII, they are
 * invisible, they break lines, they combine, or they stand at the edge of an encoding.
 */
export const NOTORIOUS = [
  ..."éÉßİıſ\u212aΣσςǅﬁŉĳœłđșẞάдЖא中あ한１²½€™‘’“”–—…",
  ..."\u0301\u0308\u200b\u200d\u202e\u2003\u2028\u2029\u3000\ufe0f\ufeff\u07ff\u0800\ud7ff\ue000\ufffd\uffff",
  ..."😀𐐀𝐀\u{10000}\u{10ffff}",
];

const CATEGORIES = "Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Cf".split(" ");
const TRAITS = ["Changes_When_Uppercased", "Changes_When_Lowercased", "Changes_When_NFKC_Casefolded", "Case_Ignorable"];

/** The code points past Latin-1, by the bytes that they take in UTF-8. Planes 4 to 13 are empty, 15 and 16 private. */
const WIDTHS = [
  [[0x100, 0x7ff]],
  [
    [0x800, 0xd7ff],
    [0xe000, 0xffff],
  ],
  [
    [0x10000, 0x3ffff],
    [0xe0000, 0xe0fff],
  ],
];
const EMPTY_PLANES = [
  [0x40000, 0xdffff],
  [0xe1000, 0x10ffff],
];
const UNASSIGNED = /[\p{Cn}\p{Co}]+/gu;

/** A call takes only so many arguments. */
const CODES_PER_CALL = 4096;

function textOf(ranges: readonly number[][]): string {
  let text = "";
  for (const [first, last] of ranges) {
    for (let start = first; start <= last; start += CODES_PER_CALL) {
      const codes = new Array<number>(Math.min(CODES_PER_CALL, last + 1 - start));
      for (let i = 0; i < codes.length; i++) codes[i] = start + i;
      text += String.fromCodePoint(...codes);
    }
  }
  return text;
}

let assignedByWidth: string[] | undefined;
const assigned = (): string[] => (assignedByWidth ??= WIDTHS.map((ranges) => textOf(ranges).replace(UNASSIGNED, "")));

/** The characters past Latin-1 that have a meaning, as far as the running engine knows. */
export const assignedCharacters = (): string => assigned().join("");

/** All the others. */
export const unassignedCharacters = (): string =>
  textOf(WIDTHS.flat()).match(UNASSIGNED)!.join("") + textOf(EMPTY_PLANES);

let firstOfEachKind: string[] | undefined;

/** For each encoded width, the first character of each general category and of each trait of case and compatibility. */
export function strata(): string[] {
  return (firstOfEachKind ??= [...CATEGORIES, ...TRAITS].flatMap((name) => {
    const pattern = new RegExp(`\\p{${name}}`, "u");
    return assigned().flatMap((text) => pattern.exec(text)?.[0] ?? []);
  }));
}
