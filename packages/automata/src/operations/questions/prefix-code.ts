import type { Interruptible } from "@fstlearn/contracts";
import { piecesOf, spellPieces, CharSet } from "@fstlearn/words";
import { arcsByLetter } from "../../classes/letters.js";
import type { Transducer } from "../../transducer.js";

/** Each takes about a hundred bytes. */
const MAX_WORDS = 4_000_000;

/**
 * Whether every output can be cut into the words of its arcs in one way, and each word tells its character, as with an
 * escaper. Then no two inputs share an output. It takes a step for each character, and no arc.
 */
export function writesPrefixCode(machine: Transducer, { checkpoint }: Interruptible): boolean {
  const { alphabet, initial, final } = machine;
  if (alphabet.separator !== undefined) return false;
  if (new Set(initial.flatMap(({ weight }) => weight.map(({ word }) => word))).size > 1) return false;
  const meanings = new Map<string, number>();
  const lengths = new Set<number>();
  for (const [letter, arcs] of arcsByLetter(machine).entries()) {
    for (const template of new Set(arcs.flatMap(({ weight }) => weight.map(({ word }) => word)))) {
      const pieces = piecesOf(template, machine.rules?.[letter] ?? []);
      for (const code of alphabet.classes[letter] ?? CharSet.of(alphabet.symbols[letter])) {
        checkpoint?.();
        const word = spellPieces(pieces, code);
        if ((meanings.get(word) ?? code) !== code || meanings.set(word, code).size > MAX_WORDS) return false;
        lengths.add(word.length);
      }
    }
  }
  const startsWithWord = (text: string, longest: number): boolean => {
    checkpoint?.();
    for (const length of lengths) if (length <= longest && meanings.has(text.slice(0, length))) return true;
    return false;
  };
  for (const word of meanings.keys()) if (word === "" || startsWithWord(word, word.length - 1)) return false;
  return !final.flat().some(({ word }) => startsWithWord(word, word.length));
}
