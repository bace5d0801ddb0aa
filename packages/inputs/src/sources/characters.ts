import { listed } from "../source.js";
import { aloneAndBeside } from "./tokens.js";

/** Most functions treat each character of a query alike, and this many still fit under common limits on length. */
const CHARACTERS_PER_QUERY = 40;

/** The empty input, each likely letter, a letter of each other kind, and all pairs of common letters. */
export const singleLetters = listed(function* (material) {
  const { letters } = material;
  yield "";
  yield* aloneAndBeside([...letters.common, ...letters.notable], material);
  yield* aloneAndBeside(letters.kinds(), material);
  for (const first of letters.common) for (const second of letters.common) yield first + second;
});

/** Items in groups. By default, letters in groups that each make one query. */
export function* packs<T>(items: Iterable<T>, size = CHARACTERS_PER_QUERY): Generator<T[]> {
  let pack: T[] = [];
  for (const item of items) {
    if (pack.push(item) < size) continue;
    yield pack;
    pack = [];
  }
  if (pack.length > 0) yield pack;
}

/** Every other letter, many to a query. */
export const packedLetters = listed(function* ({ letters }) {
  for (const group of letters.rest) for (const pack of packs(group())) yield pack.join("");
});
