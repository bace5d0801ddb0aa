import { Transducer } from "@fstlearn/automata";
import { Fingerprints, Misled } from "@fstlearn/linalg/internal";
import { multisets, type Multiset } from "@fstlearn/multiset";
import type { Alphabet, Word } from "@fstlearn/words";
import type { AnswerCache } from "../cache.js";
import type { Learner } from "../contracts.js";
import { draftFrom } from "./draft.js";
import { HankelLearner, noCounterexample, type HankelLearnerOptions } from "./hankel-learner.js";
import { InverseFreeForm } from "./inverse-free.js";
import { FingerprintAlgebra } from "./modular-algebra.js";

/** What a {@link TransducerLearner} learns over. */
export interface TransducerLearnerOptions extends HankelLearnerOptions {
  /** The output tokens, if the answers are words over tokens. */
  readonly outputAlphabet?: Alphabet;
  /** The first prime for fingerprints, below 2^26. It can change the time taken, but not whether a result is right. */
  readonly prime?: number;
}

/** Learns a transducer with as many states as its rank and no inverses. Fingerprints steer; exact arithmetic decides. */
export class TransducerLearner extends HankelLearner<Multiset, Float64Array> implements Learner<Transducer> {
  private readonly algebra: FingerprintAlgebra;
  private readonly form: InverseFreeForm;
  private readonly outputAlphabet: Alphabet | undefined;
  private last: Transducer | undefined;

  constructor(cache: AnswerCache<Multiset>, options: TransducerLearnerOptions) {
    const { alphabet, seed, prime } = options;
    const fingerprints = new Fingerprints({ seed, prime, checkpoint: cache.budget.checkpoint });
    const algebra = new FingerprintAlgebra(fingerprints, cache.budget, alphabet.size);
    super(cache, algebra, options);
    this.algebra = algebra;
    this.form = new InverseFreeForm(this.basis, fingerprints);
    this.outputAlphabet = options.outputAlphabet;
  }

  /** The machine for all that is known so far. Some of its counts may be negative or fractions. */
  async hypothesis(): Promise<Transducer> {
    for (;;) {
      await this.shortcuts?.explore();
      const parts = await this.form.attempt().catch((error: unknown) => this.recover(error));
      if (parts) return (this.last = new Transducer({ ...parts, outputAlphabet: this.outputAlphabet }));
    }
  }

  /** Learns from words on which the last hypothesis is wrong. */
  async refine(counterexamples: readonly Word[]): Promise<void> {
    if (await this.grow(counterexamples)) return;
    const values = await this.basis.cache.answer(counterexamples);
    if (counterexamples.every((word, i) => this.last && multisets.equals(this.last.evaluate(word), values[i]))) {
      throw noCounterexample();
    }
    this.recover(new Misled("a counterexample is invisible"));
    await this.grow(counterexamples);
  }

  /** After a limit: a rough machine for the states found since the last hypothesis, with some arcs missing. */
  draft(): Transducer | undefined {
    if (this.prefixes.length === this.last?.states) return undefined;
    return draftFrom(
      this.basis.table,
      (prefix) => this.basis.cache.peek(prefix) ?? multisets.zero,
      this.outputAlphabet,
    );
  }

  private recover(error: unknown): void {
    this.algebra.recover(error);
    if ((error as Misled).remedy === "size") this.form.generators.discardPoints();
  }
}
