import type { Random } from "@fstlearn/algebra";
import { packs } from "@fstlearn/inputs";
import type { Alphabet, CharSet, Word } from "@fstlearn/words";
import type { Landmarks } from "../contracts.js";

/** The letters of one script mostly lie this close together. */
const SCRIPT_SPAN = 96;
/** A query stays under the usual limits on length. */
const PAIRS_PER_QUERY = 50;
/** So many members of each class are drawn from. */
const MEMBERS = 256;

/** Tests that mix the classes of a hypothesis, put them around its states, and pair letters of one script. */
export function mixtures(alphabet: Alphabet, { prefixes, suffixes }: Landmarks, count: number, random: Random): Word[] {
  const pools = alphabet.symbols.map((symbol, letter) => {
    const members = alphabet.classes[letter];
    if (!members) return [symbol.codePointAt(0)!];
    // By runs, since a class's small runs are the varied ones.
    const bounds: number[] = [];
    members.forEachRun((start, end) => bounds.push(start, end));
    return Array.from({ length: MEMBERS }, () => 2 * random.below(bounds.length / 2)).map(
      (i) => bounds[i] + random.below(bounds[i + 1] - bounds[i]),
    );
  });
  const wide = pools.filter((codes) => codes.some((code) => code > 0x7f));
  const draw = (from = wide.length === 0 || random.below(3) === 0 ? pools : wide): number =>
    random.pick(random.pick(from));
  function near(code: number): number {
    const other = code + random.below(2 * SCRIPT_SPAN) - SCRIPT_SPAN;
    return other >= 0 && alphabet.indexOfCode(other) >= 0 ? other : code;
  }
  return Array.from({ length: count }, (_, i) => {
    const first = draw();
    const more = Array.from({ length: 1 + random.below(i % 2 === 0 ? 4 : 2) }, () =>
      i % 2 === 0 ? near(first) : draw(),
    );
    const text = String.fromCodePoint(first, ...more);
    return i % 4 < 2 ? text : (random.pick(prefixes) ?? "") + text + (random.pick(suffixes) ?? "");
  });
}

/** Tests that put each of `characters` before and after each of `partners`, many pairs to a query. */
export function neighbourings(characters: CharSet, partners: readonly string[]): Word[] {
  const groups = [...packs(partners, PAIRS_PER_QUERY)];
  return [...characters.text].flatMap((character) =>
    groups.map((group) => character + group.join(character) + character),
  );
}
