// Symbols and sets of symbols, as a reader of a drawing sees them.
import { CharSet, propertiesOf, type Alphabet } from "@fstlearn/words";
import { unicodeName } from "../text.js";

const NAMES: Record<string, string> = { " ": "␣", "\t": "⟨TAB⟩", "\n": "⟨LF⟩", "\r": "⟨CR⟩" };
// What cannot be seen, and the marks that the drawing itself uses.
const HIDDEN = /[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}␣⟨⟩«»]|(?<![\p{L}\p{M}])\p{M}+/gu;
/** Longer text is cut. */
export const MAX_TEXT = 100;
const MAX_CLASS_ITEMS = 100;
/** Beyond ASCII, a class can have thousands. */
const MAX_RANGES = 6;

/** Text with blanks, control characters and stray combining marks made visible. */
export function visible(text: string): string {
  const characters = [...text];
  const shown = characters.slice(0, MAX_TEXT).join("");
  const named = shown.replace(HIDDEN, (run) =>
    Array.from(run, (one) => NAMES[one] ?? `⟨${unicodeName(one)}⟩`).join(""),
  );
  return characters.length > MAX_TEXT ? `${named}⟨…⟩` : named;
}

/** Like {@link visible}, but a single space between words stays a space. */
export function visiblePhrase(text: string): string {
  return visible(text).replace(/(?<=[^␣])␣(?=[^␣])/gu, " ");
}

/** Literal output. The marks differ from any ASCII quote, so that quotes and backslashes need no escape. */
export const quoted = (text: string): string => `«${visible(text)}»`;

/** Only characters of one kind form a range: nobody knows by heart what lies between `!` and `/`. */
function kindOf(character: string): number {
  return [/\d/, /[A-Z]/, /[a-z]/, /[^ -~]/u].findIndex((kind) => kind.test(character));
}

/** The inside of a bracketed class, with runs as ranges. */
function classItems(characters: readonly string[]): string[] {
  const runs: string[][] = [];
  for (const character of characters.toSorted((a, b) => a.codePointAt(0)! - b.codePointAt(0)!)) {
    const last = runs.at(-1)?.at(-1);
    const follows = last !== undefined && last.codePointAt(0)! + 1 === character.codePointAt(0);
    if (follows && kindOf(character) >= 0 && kindOf(last) === kindOf(character)) runs.at(-1)!.push(character);
    else runs.push([character]);
  }
  const show = (character: string): string => visible(character).replace(/[\\\]^-]/, "\\$&");
  return runs.flatMap((run) => (run.length > 3 ? `${show(run[0])}-${show(run.at(-1)!)}` : run.map(show)));
}

/** At most `length` of the items, and how many are left out. */
export function abridged(items: readonly string[], length: number): readonly string[] {
  return items.length > length ? [...items.slice(0, length), `⟨${items.length - length} more⟩`] : items;
}

/** The inside of a bracketed class for a set of any size. */
function setItems(set: CharSet): readonly string[] {
  const ascii = CharSet.parse("0-7F");
  const { names, rest } = propertiesOf(set);
  const runs = rest.minus(ascii).runs();
  const show = (code: number): string => visible(String.fromCodePoint(code));
  const ranges = runs
    .slice(0, MAX_RANGES)
    .map(([start, end]) => (end - start > 1 ? `${show(start)}-${show(end - 1)}` : show(start)));
  const more = runs.slice(MAX_RANGES).reduce((sum, [start, end]) => sum + end - start, 0);
  return [...classItems([...rest.intersect(ascii).text]), ...names, ...ranges, ...(more > 0 ? [`⟨${more} more⟩`] : [])];
}

function describeClasses(symbols: readonly string[], alphabet: Alphabet): string[] {
  const tokens = symbols.filter((symbol) => [...symbol].length > 1);
  const sets = symbols.map(
    (symbol) => alphabet.classes[alphabet.indexOf(symbol)] ?? CharSet.of(tokens.includes(symbol) ? "" : symbol),
  );
  const members = CharSet.ofRuns(sets.flatMap((set) => set.runs()));
  const rest = alphabet.characters.minus(members);
  const [positive, negative] = [setItems(members), rest.size < members.size && setItems(rest)];
  const set = negative && negative.length <= positive.length ? ["[^", ...negative, "]"] : ["[", ...positive, "]"];
  const pieces = [
    ...abridged(tokens.map(visiblePhrase), MAX_CLASS_ITEMS).map((token) => `${token} | `),
    ...(members.size > 0 ? set : []),
  ];
  return [...pieces.slice(0, -1), pieces.at(-1)!.replace(/ \| $/, "")];
}

/**
 * A set of input symbols, as `a`, `[a-z]`, `[^a-z]`, `A | B`, `⟨any⟩` or `⟨any but⟩ A`. It comes in pieces, between which
 * a line may break.
 */
export function describeInputs(symbols: readonly string[], alphabet: Alphabet): string[] {
  const isClass = (symbol: string): boolean => !!alphabet.classes[alphabet.indexOf(symbol)];
  if (symbols.length === 1 && !isClass(symbols[0])) return [visiblePhrase(symbols[0])];
  if (symbols.length === alphabet.size) return ["⟨any⟩"];
  if (alphabet.hasClasses) return describeClasses(symbols, alphabet);
  const members = new Set(symbols);
  // Over a large alphabet, this spares the many small classes a pass through all of it.
  const rest =
    3 * symbols.length > alphabet.size ? alphabet.symbols.filter((symbol) => !members.has(symbol)) : undefined;
  const itemsOf =
    alphabet.separator === undefined ? classItems : (tokens: readonly string[]) => tokens.map(visiblePhrase);
  const [positive, negative] = [itemsOf(symbols), rest && itemsOf(rest)];
  // A class that names its members is easier to read, unless it is much longer.
  const isNegated = negative && negative.length + 3 < positive.length;
  const items = abridged(isNegated ? negative : positive, MAX_CLASS_ITEMS);
  if (alphabet.separator === undefined) return [isNegated ? "[^" : "[", ...items, "]"];
  return [
    ...(isNegated ? ["⟨any but⟩ "] : []),
    ...items.map((item, i) => (i < items.length - 1 ? `${item} | ` : item)),
  ];
}
