// Mines program text for inputs that may matter to the program. Wrong guesses cost only a test each.
import { RegExpParser, type AST } from "@eslint-community/regexpp";
import type { Random } from "@fstlearn/algebra";
import type { Alphabet, Word } from "@fstlearn/words";

const MAX_SOURCE_LENGTH = 1_000_000;
const MAX_OF_EACH_KIND = 2000;
const MAX_HINT_LENGTH = 300;
const SAMPLES = { least: 6, most: 200, charactersPerSample: 4 };

const STRING_LITERAL = /(["'`])((?:\\.|(?!\1)[^\\\n]){2,80})\1/g;
const REGEXP_LITERAL = /\/(?![*/])((?:\\.|\[(?:\\.|[^\]\\\n]){0,500}\]|[^/\\\n[]){2,20000})\//g;
const NAME = /[\p{L}\p{N}_]{2,24}/gu;
/**
 * What may be a credential: a string that is given a name such as `apiKey`, the user part of a URL, or a long run of
 * letters and digits. Tests end up in journals, and wherever the function sends its input.
 */
const SECRET =
  /(?:key|token|secret|passw(?:or)?d|auth\w{0,9})["']?\s{0,3}[:=]\s{0,3}["'`][^"'`\n]*["'`]|\/\/[^\s/@]{1,200}@|(?<![\w+/=-])(?=[\w+/=-]{0,40}\d)[\w+/=-]{20,}/gi;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|(.))/gi;
const CONTROLS: Partial<Record<string, string>> = { n: "\n", r: "\r", t: "\t", 0: "\0" };

const unescaped = (literal: string): string =>
  literal.replace(ESCAPE, (_, byte?: string, unit?: string, other: string = "") =>
    other ? (CONTROLS[other] ?? other) : String.fromCharCode(parseInt(byte ?? unit!, 16)),
  );

/** Draws texts that a regular expression is likely to match. It heeds no assertion but to spell out what one asks for. */
class Sampler {
  private readonly members = new Map<string, readonly string[]>();
  private readonly groups = new Map<AST.Node, string>();
  /** Nested repeats could otherwise take exponential time. */
  private stepsLeft = 0;

  constructor(
    private readonly characters: readonly string[],
    private readonly random: Random,
  ) {}

  samples(source: string): string[] {
    let pattern: AST.Pattern;
    const unicode = /\\[pu]\{|[\u{10000}-\u{10ffff}]/u.test(source);
    try {
      pattern = new RegExpParser().parsePattern(source, 0, source.length, { unicode });
    } catch {
      // What stands between two slashes is often no pattern at all.
      return [];
    }
    const count = Math.min(SAMPLES.most, SAMPLES.least + source.length / SAMPLES.charactersPerSample);
    return Array.from({ length: count }, () => ((this.stepsLeft = 2 * MAX_HINT_LENGTH), this.draw(pattern, unicode)));
  }

  private draw(node: AST.Pattern | AST.Element, unicode: boolean): string {
    const { random } = this;
    if (this.stepsLeft-- <= 0) return "";
    if ("alternatives" in node) {
      if (node.type === "Assertion" && node.negate && random.below(2) === 0) return "";
      const { elements } = random.pick(node.alternatives);
      const text = elements.map((element) => this.draw(element, unicode)).join("");
      this.groups.set(node, text);
      return text;
    }
    switch (node.type) {
      case "Character":
        return String.fromCodePoint(node.value);
      case "Quantifier": {
        const count =
          random.below(4) === 0 && node.max < Infinity ? node.max : Math.min(node.max, node.min + random.below(3));
        return Array.from({ length: Math.min(count, MAX_HINT_LENGTH) }, () => this.draw(node.element, unicode)).join(
          "",
        );
      }
      case "Backreference":
        return this.groups.get([node.resolved].flat()[0]) ?? "";
      case "Assertion":
        return "";
      default: {
        const members = this.membersOf(node.raw, unicode);
        return members.length > 0 ? random.pick(members) : "";
      }
    }
  }

  private membersOf(characterClass: string, unicode: boolean): readonly string[] {
    if (!this.members.has(characterClass)) {
      const test = new RegExp(characterClass, unicode ? "u" : "");
      this.members.set(
        characterClass,
        this.characters.filter((character) => test.test(character)),
      );
    }
    return this.members.get(characterClass)!;
  }
}

/** The string literals of some program text, matches of its regular expressions, and its names, as far as they are words. */
export function hintsIn(source: string, alphabet: Alphabet, random: Random): Word[] {
  const text = source.slice(0, MAX_SOURCE_LENGTH).replace(SECRET, "");
  const found = (pattern: RegExp, group: number): string[] => [
    ...new Set(Array.from(text.matchAll(pattern), (match) => match[group])),
  ];
  const firstWords = (items: readonly string[], textsOf: (item: string) => string[]): Word[] => {
    const words = new Set<Word>();
    for (let i = 0; i < items.length && words.size < MAX_OF_EACH_KIND; i++) {
      for (const word of textsOf(items[i]).map((text) => alphabet.tryParse(text))) {
        if (word && word.length > 1 && word.length <= MAX_HINT_LENGTH) words.add(word);
      }
    }
    return [...words];
  };

  const literals = found(STRING_LITERAL, 2);
  // Other languages keep their patterns in strings.
  const patterns = [...found(REGEXP_LITERAL, 1), ...literals.filter((literal) => /[\]}+*|]|\\[dws]/.test(literal))];
  const sampler = new Sampler(alphabet.symbols, random);
  return [
    ...new Set([
      ...firstWords(literals, (literal) => [unescaped(literal)]),
      ...firstWords(patterns.slice(0, MAX_OF_EACH_KIND), (pattern) => sampler.samples(pattern)),
      ...firstWords(found(NAME, 0), (name) => [name]),
    ]),
  ];
}
