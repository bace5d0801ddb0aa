import { InputError, isNatural, toFraction, type Rational } from "@fstlearn/algebra";
import { multisets, type Multiset } from "@fstlearn/multiset";
import type { Alphabet, Rule, Word } from "@fstlearn/words";
import { Automaton, type AutomatonParts, type ListedParts } from "./automaton.js";
import { sumOfCounts } from "./running/counting.js";
import { Engine, MAX_OUTPUTS } from "./running/engine.js";
import { CountError, TooManyOutputsError } from "./running/errors.js";
import { tabulate } from "./running/tables.js";

/** The parts of a {@link Transducer}. */
export interface TransducerParts extends AutomatonParts<Multiset> {
  /** The output tokens. Without it, the output words are plain text. */
  readonly outputAlphabet?: Alphabet;
  /** The rules of each letter that is a class. The words on its arcs are written by a `RuleList`. */
  readonly rules?: readonly (readonly Rule[] | undefined)[];
}

/** The parts of a {@link Transducer}, as arrays. */
export type Parts = ListedParts<Multiset> & Pick<TransducerParts, "outputAlphabet" | "rules">;

/** A distinct output as text, and how many times it occurs. */
export interface CountedOutput {
  /** The output. */
  readonly output: string;
  /** Never zero. A signed machine can make it negative or a fraction. */
  readonly count: Rational;
}

/** So many are found quicker all at once than lazily. */
const FEW_OUTPUTS = 16;
/** How many outputs of a signed machine `count` looks at. Whether all counts are natural cannot be told cheaply. */
const CHECKED_OUTPUTS = 1000;

/** A multiplicity automaton whose weights are multisets of output words. */
export class Transducer extends Automaton<Multiset> {
  /** The output tokens. Without it, the output words are plain text. */
  readonly outputAlphabet: Alphabet | undefined;
  /** The rules of each letter, or nothing if no arc has one. `piecesOf` takes a word on an arc apart. */
  readonly rules: TransducerParts["rules"];
  #engine: Engine | undefined;

  constructor(parts: TransducerParts) {
    super(multisets, parts);
    this.outputAlphabet = parts.outputAlphabet;
    this.rules = parts.rules?.some((rules) => rules?.length) ? parts.rules : undefined;
    if (
      this.rules &&
      (this.outputAlphabet || this.rules.some((rules, i) => rules?.length && !this.alphabet.classes[i]))
    ) {
      throw new InputError("only a class of characters has rules, and they write text, not tokens");
    }
  }

  override parts(): Parts {
    return { ...super.parts(), outputAlphabet: this.outputAlphabet, rules: this.rules };
  }

  /**
   * f(word), exactly. Throws `LimitError` as soon as one state holds more than `maxOutputs` distinct words, even if a
   * signed machine would cancel them later.
   */
  override evaluate(word: Word, maxOutputs = MAX_OUTPUTS): Multiset {
    const value = this.tryEvaluate(word, maxOutputs);
    if (!value) throw new TooManyOutputsError(this.alphabet.format(word), maxOutputs);
    return value;
  }

  /**
   * As `evaluate`, but `undefined` past `maxOutputs`. With `afterCancelling`, which is slower for a signed machine, words
   * that cancel on the way do not count.
   */
  tryEvaluate(word: Word, maxOutputs: number, afterCancelling = false): Multiset | undefined {
    const engine = this.load(word);
    return (afterCancelling ? engine.solve(maxOutputs) : engine.run(maxOutputs)) ? engine.terms() : undefined;
  }

  /**
   * The outputs for an input text, shortest first; one that counts twice is listed twice. Throws `LimitError` if there
   * are more than `maxOutputs`, and {@link CountError} on a negative or fractional count.
   */
  apply(input: string, maxOutputs = MAX_OUTPUTS): string[] {
    const engine = this.solve(input, maxOutputs);
    const total = engine.total();
    if (Number.isNaN(total)) this.tally(input, maxOutputs).forEach((counted) => natural(input, counted));
    if (total > maxOutputs) throw new TooManyOutputsError(input, maxOutputs);
    return this.outputAlphabet ? engine.words().map((word) => this.spell(word)) : engine.words();
  }

  /** Each distinct output once, with its exact count, shortest first. At most `maxOutputs`, or `LimitError`. */
  tally(input: string, maxOutputs = MAX_OUTPUTS): CountedOutput[] {
    const terms = this.solve(input, maxOutputs).terms();
    return terms.map(({ word, count }) => ({ output: this.spell(word), count }));
  }

  /** As `apply`, but one at a time, in dictionary order, and with no limit. */
  *outputs(input: string): Generator<string> {
    for (const counted of this.lazyTally(input)) {
      for (let left = natural(input, counted); left > 0n; left--) yield counted.output;
    }
  }

  /** As `tally`, but one at a time, in dictionary order, and with no limit. */
  *lazyTally(input: string): Generator<CountedOutput> {
    const engine = this.loadText(input);
    const terms = engine.run(FEW_OUTPUTS)
      ? engine.terms().toSorted((a, b) => (a.word < b.word ? -1 : 1))
      : engine.lazyTerms();
    for (const { word, count } of terms) yield { output: this.spell(word), count };
  }

  /**
   * How many outputs an input has, with repeats, without listing them. Throws {@link CountError} if the total, or the
   * count of one of the first thousand outputs, is negative or a fraction.
   */
  count(input: string): bigint {
    const engine = this.loadText(input);
    const solved = engine.run(CHECKED_OUTPUTS);
    if (solved && Number.isSafeInteger(engine.total())) return BigInt(engine.total());
    const count = sumOfCounts(engine);
    if (!engine.tables.count.every(isNatural)) {
      let checked = 0;
      for (const counted of this.lazyTally(input)) {
        natural(input, counted);
        if (++checked === CHECKED_OUTPUTS) break;
      }
    }
    return natural(input, { count });
  }

  private solve(input: string, maxOutputs: number): Engine {
    const engine = this.loadText(input);
    if (!engine.solve(maxOutputs)) throw new TooManyOutputsError(input, maxOutputs);
    return engine;
  }

  private loadText(input: string): Engine {
    return this.engineFor(input).loadText(input);
  }

  private load(word: Word): Engine {
    return this.engineFor(word).load(word);
  }

  /** Compiled on first use. Every method reuses the engine's buffers. */
  private engineFor(input: unknown): Engine {
    if (typeof input !== "string") throw new InputError(`an input is a string, not of type ${typeof input}`);
    return (this.#engine ??= new Engine(tabulate(this), this.alphabet));
  }

  private spell(word: Word): string {
    return this.outputAlphabet?.format(word) ?? word;
  }
}

function natural(input: string, { output, count }: { output?: string; count: Rational }): bigint {
  if (!isNatural(count)) throw new CountError(input, output, count);
  return toFraction(count).numerator;
}
