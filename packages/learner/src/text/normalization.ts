// Unicode normalisation sorts and joins runs of combining marks of any length, which no finite machine can do.
import { multisets, type Multiset } from "@fstlearn/multiset";
import { CharSet } from "@fstlearn/words";

type Ask = (texts: readonly string[]) => Promise<Multiset[]>;

/** Characters that decompose, from several scripts. */
const SAMPLES = [..."éḁйάộ\u212bが한ऩ≠"];
/** Every character that decomposes or combines lies here. */
const PLANES = "80-1FFFF";
/** Marks that are sorted first and last. A mark of any other combining class changes places with one of them. */
const [FIRST_MARK, LAST_MARK] = ["\u0334", "\u0345"];

const isSorted = (mark: string): boolean =>
  (LAST_MARK + mark + FIRST_MARK).normalize("NFD") !== LAST_MARK + mark.normalize("NFD") + FIRST_MARK;

/** The characters that normalisation would move or join to an earlier one, if the function shows that it does. */
export async function unsettledByNormalization(ask: Ask, allowed: CharSet): Promise<CharSet> {
  const isAllowed = (text: string): boolean =>
    [...(text + text.normalize("NFKD"))].every((part) => allowed.has(part.codePointAt(0)!));
  async function agree(lefts: readonly string[], rights: readonly string[]): Promise<boolean[]> {
    const [left, right] = [await ask(lefts), await ask(rights)];
    return left.map((value, i) => multisets.equals(value, right[i]));
  }
  const ignores = async (texts: readonly string[], form: string): Promise<boolean> =>
    texts.length > 0 &&
    (
      await agree(
        texts,
        texts.map((text) => text.normalize(form)),
      )
    ).every(Boolean);
  if (!(await ignores(SAMPLES.filter(isAllowed), "NFD"))) return CharSet.none;

  const all = [...CharSet.parse(PLANES).minus(CharSet.parse("3400-9FFF AC1C-D7A3")).text];
  const sorted = all.filter((mark) => /\p{M}/u.test(mark) && isSorted(mark));
  const composed = all.filter((character) => isAllowed(character) && [...character.normalize("NFD")].length > 1);
  const parts = composed.map((character) => [...character.normalize("NFD")]);
  const [wholes, pieces] = [await ask(composed), await ask(parts.flat())];
  // A mark does no harm if it is dropped, or written apart.
  const joins = parts.some(({ length }, i) => {
    const own = pieces.splice(0, length);
    return !multisets.equals(wholes[i], own[0]) && !multisets.equals(wholes[i], own.reduce(multisets.multiply));
  });
  if (!joins) {
    const marks = sorted.filter(isAllowed);
    const [base = ""] = parts.flat();
    const isDropped = await agree(
      marks.map((mark) => base + mark),
      marks.map(() => base),
    );
    const kept = marks.filter((_, i) => !isDropped[i]);
    const pairs = kept
      .slice(1)
      .map((mark, i) => base + mark + kept[i])
      .filter((text) => text !== text.normalize("NFD"));
    return (await ignores(pairs.slice(0, SAMPLES.length), "NFD")) ? CharSet.of(kept.join("")) : CharSet.none;
  }
  const form = (await ignores([..."ﬁ²ｶﾞ"].filter(isAllowed), "NFKD")) ? "NFKD" : "NFD";
  const followers = new Set([...sorted, ...parts.flatMap((own) => own.slice(1)), ...CharSet.parse("1161-1175").text]);
  return CharSet.of(all.filter((character) => followers.has([...character.normalize(form)][0])).join(""));
}
