import { InputError } from "@fstlearn/algebra";
import { alphabetOf } from "@fstlearn/learner";
import type { Declarations } from "@fstlearn/teachers";
import { Alphabet, quote } from "@fstlearn/words";
import { readText } from "../files.js";
import { located } from "../terminal.js";
import type { BoxFlags } from "./options.js";

/** The strings of a .json file's array, or any other file's lines that are not blank. */
function readList(path: string, tidy: (line: string) => string): string[] {
  const text = readText(path);
  if (!/\.json$/i.test(path)) {
    if (text.includes("\0")) throw new InputError(`${quote(path)} is not UTF-8 text; save it as UTF-8`);
    const lines = text.split(/\r\n?|\n/);
    return lines.filter((line) => line.trim() !== "").map(tidy);
  }
  try {
    const list: unknown = JSON.parse(text);
    if (Array.isArray(list) && list.every((item) => typeof item === "string")) return list;
  } catch {
    // Reported below.
  }
  throw new InputError(`${quote(path)} must hold a JSON array of strings`);
}

/** The alphabet that the options name, or else the black box, if either does. */
export function namedAlphabet(
  { alphabet, characters, tokens, separator }: BoxFlags,
  declared: Declarations,
): Alphabet | undefined {
  if (characters !== undefined) {
    if ((alphabet ?? tokens ?? separator) !== undefined)
      throw new InputError("--characters goes with neither --alphabet nor --tokens");
    return alphabetOf({ characters });
  }
  if (tokens !== undefined) {
    if (alphabet !== undefined) throw new InputError("give --alphabet or --tokens, not both");
    const names = readList(tokens, (line) => line.trim());
    if (names.length === 0) throw new InputError(`the alphabet is empty: ${quote(tokens)} holds no tokens`);
    return Alphabet.ofTokens(names, separator ?? declared.separator);
  }
  const symbols = alphabet ?? declared.alphabet;
  const between = separator ?? declared.separator;
  if (typeof symbols === "object" && between !== undefined) return Alphabet.ofTokens(symbols, between);
  if (separator !== undefined) throw new InputError("--separator needs tokens, from --tokens or from the module");
  return alphabetOf(symbols === undefined ? { characters: declared.characters } : { alphabet: symbols });
}

/** The examples that the options and the black boxes give. All fit the alphabet. */
export function chooseExamples(flags: BoxFlags, declared: readonly Declarations[], alphabet?: Alphabet): string[] {
  const given = flags.examples === undefined ? [] : readList(flags.examples, (line) => line);
  if (flags.examples !== undefined && given.length === 0) {
    throw new InputError(`${quote(flags.examples)} holds no examples`);
  }
  try {
    for (const example of given) alphabet?.parse(example);
  } catch (error) {
    throw located(error, quote(flags.examples!));
  }
  // A narrower alphabet is a fair request, and rules out some of the module's own examples.
  const own = declared
    .flatMap(({ examples = [] }) => examples)
    .filter((example) => !alphabet || alphabet.tryParse(example) !== undefined);
  return [...new Set([...own, ...given])];
}
