import { mapWords, spellWeight, Transducer } from "@fstlearn/automata";
import { multisets, type Multiset } from "@fstlearn/multiset";
import {
  keyOfRule,
  piecesOf,
  RuleList,
  spellPieces,
  Alphabet,
  CharSet,
  type Piece,
  type Rule,
  type Word,
} from "@fstlearn/words";
import type { Matrix, Paths } from "./paths.js";
import { readingOf } from "./readings.js";

/** The words before and after a character in a query. */
export interface Context {
  readonly before: Word;
  readonly after: Word;
}

/** What a character gave in a context. */
export type Fact = readonly [context: Context, answer: Multiset];

/** Characters whose matrices follow one template: arcs that write constants and rules. */
export class Kind {
  /** Its words hold the placeholders of `rules`. */
  readonly template: Matrix;
  readonly rules: readonly Rule[];
  /** Equal for kinds with the same template. */
  readonly key: string;
  private readonly predictions = new Map<Context, { pieces: Piece[]; count: Multiset[number]["count"] }[]>();
  private built: Transducer | undefined;

  private constructor(
    private readonly paths: Paths,
    /** A character whose matrix is known, and has the same shape. */
    readonly exemplar: string,
    matrix: Matrix,
    read: (word: Word) => readonly Piece[],
    /** An open kind has a hole in its template, and here what each character puts in it. */
    readonly table?: Map<number, string>,
    /** The open kind that this one was made from, and what fills its hole. */
    readonly origin?: { readonly open: Kind; readonly pieces: readonly Piece[] },
  ) {
    const list = new RuleList();
    const known = new Map<Word, Word>();
    const rewrite = (word: Word): Word => known.get(word) ?? known.set(word, list.wordOf(read(word))).get(word)!;
    this.template = matrix.map(({ from, to, weight }) => ({ from, to, weight: mapWords(weight, rewrite) }));
    this.rules = list.rules;
    this.key = JSON.stringify([
      this.template.map(({ from, to, weight }) => [from, to, multisets.format(weight)]),
      this.rules.map((rule) => (this.isHole(rule) ? "" : keyOfRule(rule))),
    ]);
  }

  /** The kind of a character whose matrix is known. */
  static of(paths: Paths, character: string): Kind {
    return new Kind(paths, character, paths.matrices.get(character)!, (word) =>
      readingOf(word, character.codePointAt(0)!),
    );
  }

  /** The kind with the shape of a known character, and these pieces for each term in turn. */
  static withPieces(paths: Paths, character: string, pieces: readonly (readonly Piece[])[]): Kind {
    let next = 0;
    const numbered = paths.matrices
      .get(character)!
      .map((arc) => ({ ...arc, weight: arc.weight.map(({ count }) => ({ word: String(next++), count })) }));
    return new Kind(paths, character, numbered, (word) => pieces[Number(word)]);
  }

  /** The same with a hole for its one rule or, if it has none, for its shortest output. */
  opened(): Kind | undefined {
    const table = new Map<number, string>();
    const hole: Rule = { kind: "table", outputs: table };
    const [shortest] = this.template
      .flatMap(({ weight }) => weight.map(({ word }) => word).filter(Boolean))
      .sort((a, b) => a.length - b.length);
    if (this.rules.length > 1 || shortest === undefined) return undefined;
    const read = (word: Word): Piece[] =>
      this.rules.length > 0
        ? piecesOf(word, this.rules).map((piece) => (typeof piece === "string" ? piece : hole))
        : word.split(shortest).flatMap((text, i) => (i > 0 ? [hole, text] : text));
    return new Kind(this.paths, this.exemplar, this.template, read, table);
  }

  /** The same with these pieces in its hole. */
  filled(pieces: readonly Piece[]): Kind {
    const read = (word: Word): Piece[] =>
      piecesOf(word, this.rules).flatMap((piece) => (this.isHole(piece) ? pieces : piece));
    return new Kind(this.paths, this.exemplar, this.template, read, undefined, { open: this, pieces });
  }

  /** The matrix of a member. */
  matrixOf(code: number): Matrix {
    return this.template.map((arc) => ({ ...arc, weight: spellWeight(arc.weight, this.rules, code) }));
  }

  /** Whether a character could be a member. An open kind takes down what would have to be in its hole. */
  admits(code: number, facts: readonly Fact[]): boolean {
    if (this.table && !facts.some((fact) => this.readHole(code, fact))) return false;
    return facts.every(([context, answer]) => this.predicts(code, context, answer));
  }

  /** Whether a member gives this answer in this context. */
  predicts(code: number, context: Context, answer: Multiset): boolean {
    const terms = this.termsIn(context);
    if (terms.length === 1 && answer.length === 1 && terms[0].count === 1) {
      return answer[0].count === 1 && answer[0].word === spellPieces(terms[0].pieces, code);
    }
    return multisets.equals(
      answer,
      multisets.collect(terms.map(({ pieces, count }) => ({ word: spellPieces(pieces, code), count }))),
    );
  }

  /** The hypothesis, with the exemplar as it is, and every other character taken for a member. */
  get machine(): Transducer {
    if (this.built) return this.built;
    const { machine, matrices } = this.paths;
    const symbols = [...new Set([...machine.alphabet.symbols, this.exemplar])];
    const alphabet = Alphabet.ofClasses([...symbols, CharSet.all.minus(CharSet.of(symbols.join("")))]);
    const arcs = [...symbols.map((symbol) => matrices.get(symbol)!), this.template].flatMap((matrix, letter) =>
      matrix.map((arc) => ({ ...arc, letter })),
    );
    return (this.built = new Transducer({
      ...machine.parts(),
      alphabet,
      arcs,
      rules: [...symbols.map(() => undefined), this.rules],
    }));
  }

  private isHole(piece: Piece): boolean {
    return typeof piece !== "string" && piece.kind === "table" && piece.outputs === this.table;
  }

  private readHole(code: number, [context, answer]: Fact): boolean {
    const terms = this.termsIn(context);
    if (terms.length !== 1 || answer.length !== 1) return false;
    const [{ pieces }, { word }] = [terms[0], answer[0]];
    const at = pieces.findIndex((piece) => this.isHole(piece));
    if (at < 0 || at !== pieces.findLastIndex((piece) => this.isHole(piece))) return false;
    const [before, after] = [pieces.slice(0, at), pieces.slice(at + 1)].map((part) => spellPieces(part, code).length);
    const text = word.slice(before, word.length - after);
    this.table!.set(code, text);
    return !/\p{Surrogate}/u.test(text);
  }

  private termsIn(context: Context): { pieces: Piece[]; count: Multiset[number]["count"] }[] {
    if (!this.predictions.has(context)) {
      const value = this.paths.between(context.before, this.template, context.after);
      this.predictions.set(
        context,
        value.map(({ word, count }) => ({ pieces: piecesOf(word, this.rules), count })),
      );
    }
    return this.predictions.get(context)!;
  }
}
