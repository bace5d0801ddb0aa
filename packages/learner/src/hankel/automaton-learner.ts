import { InputError, modularImageOf, type DivisionRing } from "@fstlearn/algebra";
import { Automaton, type Entry } from "@fstlearn/automata";
import { Modulus } from "@fstlearn/linalg/internal";
import type { Word } from "@fstlearn/words";
import type { AnswerCache } from "../cache.js";
import type { Learner } from "../contracts.js";
import { HankelLearner, noCounterexample, type HankelLearnerOptions } from "./hankel-learner.js";
import type { ExactLinearAlgebra } from "./linear-algebra.js";
import { PrimeFieldAlgebra } from "./modular-algebra.js";
import { RingAlgebra } from "./ring-algebra.js";

/** What an {@link AutomatonLearner} learns over. */
export interface AutomatonLearnerOptions<T> extends HankelLearnerOptions {
  /** The ring of the function's values. Solving for the weights needs division, so a semiring will not do. */
  readonly ring: DivisionRing<T>;
}

function algebraOver<T>(ring: DivisionRing<T>): ExactLinearAlgebra<T, unknown> {
  if (typeof ring.inverse !== "function") {
    throw new InputError(`cannot learn over ${ring.name}: it has no division, which solving for the weights needs`);
  }
  const image = modularImageOf(ring);
  return image?.prime ? new PrimeFieldAlgebra(new Modulus(image.prime), image) : new RingAlgebra(ring);
}

/** Learns a minimal multiplicity automaton over a division ring, by exact elimination. */
export class AutomatonLearner<T> extends HankelLearner<T, unknown> implements Learner<Automaton<T>> {
  private readonly algebra: ExactLinearAlgebra<T, unknown>;
  private readonly ring: DivisionRing<T>;

  constructor(cache: AnswerCache<T>, options: AutomatonLearnerOptions<T>) {
    const algebra = algebraOver(options.ring);
    super(cache, algebra, options);
    [this.algebra, this.ring] = [algebra, options.ring];
  }

  /** λ = (1, 0, …), since x₁ = ε; μ(a) = F(Xa, Y) H⁻¹; γ = F(X, ε). */
  async hypothesis(): Promise<Automaton<T>> {
    await this.shortcuts?.explore();
    const { ring, algebra } = this;
    const { table, cache } = this.basis;
    const entries = (weights: readonly T[]): Entry<T>[] => weights.map((weight, state) => ({ state, weight }));
    return new Automaton(ring, {
      alphabet: table.alphabet,
      states: table.prefixes.length,
      initial: entries(table.prefixes.length > 0 ? [ring.one] : []),
      arcs: table.alphabet.letters.flatMap((_, letter) =>
        table.prefixes.flatMap((_, from) =>
          algebra
            .weights(algebra.solve(table.shifted(from, letter)))
            .map((weight, to) => ({ from, letter, to, weight })),
        ),
      ),
      final: entries(await cache.answer(table.prefixes)),
    });
  }

  /** Learns from words on which the last hypothesis is wrong. */
  async refine(counterexamples: readonly Word[]): Promise<void> {
    if (!(await this.grow(counterexamples))) throw noCounterexample();
  }
}
