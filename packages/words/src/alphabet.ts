import { InputError } from "@fstlearn/algebra";
import { CharSet } from "./char-set.js";
import { Partition } from "./partition.js";
import { quote, type Word } from "./word.js";

/** An input holds something that is not in the alphabet. */
export class UnknownSymbolError extends InputError {
  override name = "UnknownSymbolError";

  constructor(
    /** The offending symbol. */
    readonly symbol: string,
    /** The text that holds it. */
    readonly input: string,
  ) {
    const code = /^[^\0-~]$/u.test(symbol)
      ? ` (U+${symbol.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")})`
      : "";
    super(`the symbol ${quote(symbol, 60)}${code} in ${quote(input, 60)} is not in the alphabet`);
  }
}

// Token i is the letter with this code plus i, which keeps small alphabets in the engine's one-byte strings.
const FIRST_TOKEN_CODE = 0x21;
const MAX_TOKENS = 50_000;

/** So many members of a class are looked through for one that is easy to read. */
const MAX_LOOKED_THROUGH = 300;

const codeOf = (symbol: string): number | undefined =>
  symbol.length === (symbol.codePointAt(0)! > 0xffff ? 2 : 1) ? symbol.codePointAt(0) : undefined;

function representativeOf(members: CharSet): string {
  let start = "";
  for (const code of members) if ((start += String.fromCodePoint(code)).length > MAX_LOOKED_THROUGH) break;
  return (/[a-z]/.exec(start) ?? /[\p{L}\p{N}]/u.exec(start) ?? /[\p{P}\p{S}]/u.exec(start) ?? /./su.exec(start))![0];
}

/**
 * An ordered set of letters, and the one tokeniser between text and {@link Word}s. A letter is a character, a named
 * token, or a class of characters. Immutable.
 */
export class Alphabet {
  /** The one-letter word for each symbol. For an alphabet of characters, the symbols themselves. */
  readonly letters: readonly Word[];
  /** Whether some letter is a class of several characters. */
  readonly hasClasses: boolean;
  private readonly readsAll: boolean;
  private readonly partition: Partition;
  private readonly letterBySymbol: ReadonlyMap<string, Word>;
  private readonly symbolLengths: readonly number[];

  private constructor(
    /** The symbols as users write them. A class has one of its members here. */
    readonly symbols: readonly string[],
    /** What stands between tokens in text. It is `undefined` exactly when the symbols are characters. */
    readonly separator: string | undefined,
    /** The members of each letter that is a class. */
    readonly classes: readonly (CharSet | undefined)[] = [],
  ) {
    if (symbols.length === 0) throw new InputError("the alphabet is empty");
    this.letters = separator === undefined ? symbols : symbols.map((_, i) => String.fromCharCode(FIRST_TOKEN_CODE + i));
    this.hasClasses = classes.some(Boolean);
    const size = symbols.reduce((sum, _, letter) => sum + (classes[letter]?.size ?? 1), 0);
    this.readsAll = separator === undefined && size === CharSet.all.size;
    this.partition = new Partition(symbols.map((symbol, letter) => classes[letter] ?? codeOf(symbol)));
    this.letterBySymbol = new Map(symbols.map((symbol, index) => [symbol, this.letters[index]]));
    this.symbolLengths = [...new Set(symbols.map((symbol) => symbol.length))].sort((a, b) => b - a);
  }

  /**
   * An alphabet with a letter for each of these disjoint sets, characters and tokens. Tokens are read by the longest
   * match, and no class may hold one of their characters.
   */
  static ofClasses(letters: readonly (CharSet | string)[]): Alphabet {
    if (letters.some((letter) => (typeof letter === "string" ? letter.length : letter.size) === 0)) {
      throw new InputError("the alphabet holds an empty letter");
    }
    const symbols = letters.map((letter) => (typeof letter === "string" ? letter : representativeOf(letter)));
    const classes = letters.map((letter) => (typeof letter !== "string" && letter.size > 1 ? letter : undefined));
    const tokens = symbols.filter((symbol) => codeOf(symbol) === undefined);
    // These check the symbols.
    const { size } = tokens.length > 0 ? Alphabet.ofTokens(symbols, "") : Alphabet.ofCharacters(symbols.join(""));
    if (size < symbols.length) throw new InputError("the alphabet holds a symbol twice");
    const alphabet = new Alphabet(symbols, tokens.length > 0 ? "" : undefined, classes);
    const clash = [...tokens.join("")].find((part) => classes[alphabet.indexOf(part)]);
    if (clash) throw new InputError(`a class holds ${quote(clash)}, which is part of a token`);
    return alphabet;
  }

  /** The alphabet of the code points in `characters`, in order of first appearance. */
  static ofCharacters(characters: string): Alphabet {
    const half = /\p{Surrogate}/u.exec(characters);
    if (half) throw new InputError(`the alphabet holds ${quote(half[0])}, which is only half of a character`);
    return new Alphabet([...new Set(characters)], undefined);
  }

  /**
   * An alphabet of named tokens. Text has `separator` between them; if that is `""`, the longest token that fits is
   * read first.
   */
  static ofTokens(tokens: Iterable<string>, separator = " "): Alphabet {
    const symbols = [...new Set(tokens)];
    if (symbols.length > MAX_TOKENS) throw new InputError(`an alphabet holds at most ${MAX_TOKENS} tokens`);
    if (symbols.includes("")) throw new InputError("the alphabet holds an empty token");
    const clash = separator && symbols.find((symbol) => symbol.includes(separator));
    if (clash) throw new InputError(`the token ${quote(clash, 60)} contains the separator ${quote(separator)}`);
    return new Alphabet(symbols, separator);
  }

  /** Takes a string as characters, and a list as tokens unless each item is a single character. */
  static from(symbols: Alphabet | string | readonly string[]): Alphabet {
    if (symbols instanceof Alphabet) return symbols;
    if (typeof symbols === "string") return Alphabet.ofCharacters(symbols);
    if (!Array.isArray(symbols) || !symbols.every((symbol) => typeof symbol === "string")) {
      throw new InputError("an alphabet is a string of characters or an array of tokens");
    }
    const areCharacters = symbols.every((symbol) => [...symbol].length === 1);
    return areCharacters ? Alphabet.ofCharacters(symbols.join("")) : Alphabet.ofTokens(symbols);
  }

  /** Printable ASCII, tab, line feed and carriage return. */
  static ascii(): Alphabet {
    return Alphabet.ofCharacters(String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 32 + i)) + "\t\n\r");
  }

  /** Every character, as one class. */
  static unicode(): Alphabet {
    return Alphabet.ofClasses([CharSet.all]);
  }

  /** The number of symbols. */
  get size(): number {
    return this.symbols.length;
  }

  /** The position of the letter with this code point, or −1. */
  indexOfCode(code: number): number {
    if (this.separator === undefined) return this.partition.numberOf(code);
    return code >= FIRST_TOKEN_CODE && code < FIRST_TOKEN_CODE + this.size ? code - FIRST_TOKEN_CODE : -1;
  }

  /** Every character that is a letter, or a member of one. */
  get characters(): CharSet {
    if (this.readsAll) return CharSet.all;
    const singles = CharSet.of(this.symbols.flatMap((symbol) => codeOf(symbol) ?? []));
    return CharSet.ofRuns([singles, ...this.classes].flatMap((set) => set?.runs() ?? []));
  }

  /** A letter as {@link ofClasses} takes it. */
  membersOf(letter: number): CharSet | string {
    return this.classes[letter] ?? this.symbols[letter];
  }

  /**
   * This alphabet with its classes cut, so that each letter lies within one letter of `other`, or outside them all.
   * With `andOthers`, it gains what only `other` has.
   */
  cutBy(other: Alphabet, andOthers = false): Alphabet {
    const tokensOf = ({ symbols }: Alphabet): string[] => symbols.filter((symbol) => codeOf(symbol) === undefined);
    const tokens = [...new Set([...tokensOf(this), ...(andOthers ? tokensOf(other) : [])])];
    const inTokens = CharSet.of(tokens.join(""));
    const place = ({ own }: { own: number }): number => (own < 0 ? this.size : own);
    const cells = this.partition
      .cellsWith(other.partition)
      .filter(({ own }) => own >= 0 || andOthers)
      .sort((a, b) => place(a) - place(b))
      .flatMap(({ members }) => [...members.intersect(inTokens).text, members.minus(inTokens)])
      .filter((cell) => typeof cell === "string" || cell.size > 0);
    return Alphabet.ofClasses([...cells, ...tokens]);
  }

  /** The position of each letter of a word. */
  indices(word: Word): number[] {
    const indices: number[] = [];
    for (let at = 0; at < word.length; at++) {
      const code = word.codePointAt(at)!;
      const index = this.indexOfCode(code);
      if (index < 0) throw new UnknownSymbolError(String.fromCodePoint(code), word);
      indices.push(index);
      if (code > 0xffff) at++;
    }
    return indices;
  }

  /** The letter of a symbol, if the alphabet has it. */
  letterOf(symbol: string): Word | undefined {
    return this.letters[this.indexOf(symbol)];
  }

  /** The position of a symbol, or −1. */
  indexOf(symbol: string): number {
    const code = codeOf(symbol);
    if (code !== undefined) return this.partition.numberOf(code);
    return this.indexOfCode(this.letterBySymbol.get(symbol)?.codePointAt(0) ?? Infinity);
  }

  /** The word that `text` spells. Beside tokens, it keeps only the class of a character. Throws {@link UnknownSymbolError}. */
  parse(text: string): Word {
    const word = this.tryParse(text);
    if (word !== undefined) return word;
    throw new UnknownSymbolError(
      this.split(text).find((symbol) => this.indexOf(symbol) < 0)!,
      text,
    );
  }

  /** The word that `text` spells, if it does. */
  tryParse(text: string): Word | undefined {
    if (this.readsAll) return /\p{Surrogate}/u.test(text) ? undefined : text;
    if (this.separator === undefined) {
      for (let at = 0; at < text.length; at++) {
        const code = text.codePointAt(at)!;
        if (this.partition.numberOf(code) < 0) return undefined;
        if (code > 0xffff) at++;
      }
      return text;
    }
    const letters = this.split(text).map((token) => this.letterOf(token));
    return letters.includes(undefined) ? undefined : letters.join("");
  }

  /** The symbols of a word. */
  symbolsOf(word: Word): string[] {
    return this.indices(word).map((index) => this.symbols[index]);
  }

  /** The text of a word. */
  format(word: Word): string {
    return this.separator === undefined ? word : this.symbolsOf(word).join(this.separator);
  }

  /** Cuts a text into symbols, whether or not the alphabet has them. */
  split(text: string): string[] {
    if (this.separator === undefined) return [...text];
    return this.separator ? text.split(this.separator).filter(Boolean) : this.longestMatches(text);
  }

  private longestMatches(text: string): string[] {
    const tokens: string[] = [];
    for (let at = 0; at < text.length; at += tokens.at(-1)!.length) {
      const length = this.symbolLengths.find((length) => this.letterBySymbol.has(text.slice(at, at + length)));
      tokens.push(length ? text.slice(at, at + length) : String.fromCodePoint(text.codePointAt(at)!));
    }
    return tokens;
  }
}
