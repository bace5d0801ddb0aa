import type { Alphabet, Word } from "@fstlearn/words";
import { withoutLastHalf } from "./halves.js";
import { Numbering } from "./numbering.js";

/** The state after a symbol that the alphabet lacks. The start is state 0. */
export const STUCK = 1;

/** Cuts one machine's output into another's input letters, piece by piece, as `Alphabet.parse` does all at once. */
export class Lexer {
  /** A state is the text that may yet become a longer token, or a whole character. */
  private readonly pending = new Numbering<string | undefined>();
  private readonly beginnings = new Set<string>();

  constructor(
    /** The tokens that are written, if they are to be matched by name; otherwise text is written. */
    private readonly written: Alphabet | undefined,
    private readonly alphabet: Alphabet,
  ) {
    for (const text of ["", undefined]) this.pending.numberOf(text);
    if (written || alphabet.separator === undefined) return;
    for (const token of ["", ...alphabet.symbols]) {
      const whole = token + alphabet.separator;
      for (let length = 0; length < whole.length; length++) this.beginnings.add(whole.slice(0, length));
    }
  }

  /** The positions of the letters that are complete after `word`, or after the end, and the next state. */
  read(state: number, word: Word, isLast = false): { letters: number[]; state: number } {
    const { alphabet } = this;
    const before = this.pending.values[state];
    if (before === undefined) return { letters: [], state: STUCK };
    const [symbols, rest] = this.cut(before + word, isLast);
    const letters = symbols.map((symbol) => alphabet.indexOf(symbol));
    return letters.includes(-1) ? { letters: [], state: STUCK } : { letters, state: this.pending.numberOf(rest) };
  }

  /** False only if the text that waits in `state` cannot begin with one of these letters, nor be a separator. */
  mayBecome(state: number, letters: readonly number[]): boolean {
    const { symbols, separator } = this.alphabet;
    const text = this.pending.values[state] ?? "";
    const fits = (symbol: string): boolean => symbol.startsWith(text) || text.startsWith(symbol);
    return (!!separator && fits(separator)) || letters.some((letter) => fits(symbols[letter]));
  }

  private cut(text: string, isLast: boolean): [symbols: string[], rest: string] {
    const { written, alphabet } = this;
    if (written) return [written.symbolsOf(text), ""];
    if (alphabet.separator === undefined) {
      const [whole, half] = isLast ? [text, ""] : withoutLastHalf(text);
      return [[...whole], half];
    }
    const waits = (rest: string): boolean => !isLast && this.beginnings.has(rest);
    if (alphabet.separator) {
      const symbols = text.split(alphabet.separator);
      const rest = waits(symbols.at(-1)!) ? symbols.pop()! : "";
      return [symbols.filter(Boolean), rest];
    }
    const symbols: string[] = [];
    while (text !== "" && !waits(text)) {
      const longest = alphabet.symbols.reduce((a, b) => (b.length > a.length && text.startsWith(b) ? b : a), "");
      symbols.push(longest || text);
      text = text.slice(symbols.at(-1)!.length);
    }
    return [symbols, text];
  }
}
