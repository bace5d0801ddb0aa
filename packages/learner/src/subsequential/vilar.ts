import { seededRandom, type Random } from "@fstlearn/algebra";
import { Transducer, type Arc, type Entry } from "@fstlearn/automata";
import type { Budget } from "@fstlearn/contracts";
import { multisets, type Multiset } from "@fstlearn/multiset";
import type { Alphabet, Word } from "@fstlearn/words";
import { LONG_WORD, refineByParts } from "../long-counterexamples.js";
import type { AskOutputs, Output } from "./outputs.js";
import { isWorthRebuilding, rebuildTree } from "./rebuild.js";
import { Sifter } from "./sifter.js";
import { randomTail } from "./test-words.js";
import { DEAD, keyOf, observe, outputOf, type Transition } from "./tree.js";

/** Before there are so many states, too little is known to design tests from. */
const FIRST_REBUILD = 8;

/** A run of the hypothesis: the transitions taken, from the entry up to the end of the word or a dead state. */
interface Run {
  readonly path: readonly Transition[];
  readonly output: Output;
}

/** Vilar's learner of onward subsequential transducers, on a discrimination tree. */
export class Vilar {
  /** The states and their tree. */
  readonly sifter: Sifter;
  private readonly random: Random;
  private nextRebuild = FIRST_REBUILD;

  constructor(
    private readonly ask: AskOutputs,
    private readonly alphabet: Alphabet,
    private readonly budget: Budget,
    seed: number,
  ) {
    this.sifter = new Sifter(ask, alphabet, budget);
    this.random = seededRandom(seed);
  }

  /** The machine, once it is closed and agrees with the answers that exposed its states. */
  async hypothesis(outputAlphabet: Alphabet | undefined): Promise<Transducer> {
    const { sifter, alphabet } = this;
    await sifter.close();
    while (sifter.unchecked.length > 0) await this.mend(sifter.unchecked.splice(0));
    const weights = new Map<Word, Multiset>();
    const weightOf = (word: Word): Multiset => weights.get(word) ?? weights.set(word, multisets.term(word)).get(word)!;
    const arcs: Arc<Multiset>[] = [];
    const final: Entry<Multiset>[] = [];
    for (const { id, output, written, arcs: transitions } of sifter.states) {
      if (output !== undefined) final.push({ state: id, weight: weightOf(output!.slice(written.length)) });
      transitions.forEach((arc, letter) => {
        if (arc.target.id !== DEAD) arcs.push({ from: id, letter, to: arc.target.id, weight: weightOf(outputOf(arc)) });
      });
    }
    const initial = sifter.states.length === 0 ? [] : [{ state: 0, weight: weightOf(outputOf(sifter.entry)) }];
    return new Transducer({ alphabet, outputAlphabet, states: sifter.states.length, initial, arcs, final });
  }

  /** Learns from counterexamples, the long ones last. Returns whether the hypothesis was wrong on any. */
  async refine(words: readonly Word[]): Promise<boolean> {
    let changed = await this.mend(words.filter(({ length }) => length <= LONG_WORD));
    const isWrong = async (word: Word): Promise<boolean> => this.run(word).output !== (await this.ask([word]))[0];
    for (const word of words.filter(({ length }) => length > LONG_WORD)) {
      if (await refineByParts(word, isWrong, (part) => this.mend([part]))) changed = true;
    }
    return changed;
  }

  /** Uses each word until the hypothesis is right on it. Returns whether it was wrong on any. */
  private async mend(words: readonly Word[]): Promise<boolean> {
    await this.sifter.close();
    const outputs = await this.ask(words);
    let changed = false;
    for (const [i, word] of words.entries()) {
      for (let run; (run = this.run(word)).output !== outputs[i]; changed = true) {
        await this.correct(word, outputs[i], run);
        await this.sifter.close();
        await this.rebuildIfDue();
      }
    }
    return changed;
  }

  private run(word: Word): Run {
    this.budget.checkpoint();
    const path = [this.sifter.entry];
    let state = path[0].target;
    for (const letter of this.alphabet.indices(word)) {
      if (state.id === DEAD) break;
      path.push(state.arcs[letter]);
      state = state.arcs[letter].target;
    }
    if (state.id === DEAD || state.output === undefined) return { path, output: undefined };
    return { path, output: path.map(outputOf).join("") + state.output!.slice(state.written.length) };
  }

  /**
   * Runs the first letters in the hypothesis and the rest in the target, from the word of the state reached. With no
   * letters that gives the right output, and with all of them the wrong one; bisection finds the transition between.
   */
  private async correct(word: Word, truth: Output, { path }: Run): Promise<void> {
    const letters = [...word];
    let [right, wrong] = [-1, path.length - 1];
    while (wrong - right > 1) {
      const middle = (right + wrong) >> 1;
      const state = path[middle].target;
      const rest = letters.slice(middle).join("");
      const [output] = await this.ask([state.word + rest]);
      if (output?.startsWith(state.written) === false) return this.sifter.holdBack(state, rest, output);
      const before = path
        .slice(0, middle + 1)
        .map(outputOf)
        .join("");
      if ((output === undefined ? output : before + output.slice(state.written.length)) === truth) right = middle;
      else wrong = middle;
    }
    if (!this.sifter.refresh(path[wrong])) await this.separate(path[wrong], letters.slice(wrong).join(""));
  }

  /** Splits a transition from its target by `suffix`. A longer test costs the same, and often exposes more states. */
  private async separate(transition: Transition, suffix: Word): Promise<void> {
    const { target } = transition;
    this.sifter.suffixes.add(suffix);
    if (target.id === DEAD) return this.sifter.split(target, { anchor: suffix, suffix }, target.key);
    const { anchor } = target.leaf.test;
    for (const tail of [randomTail(target, suffix, this.alphabet, this.random), ""]) {
      const test = { anchor, suffix: suffix + tail };
      const [key, other] = (await observe(this.ask, [target, transition], [test, test])).map(keyOf);
      if (key !== other || tail === "") return this.sifter.split(target, test, key);
    }
  }

  /** Each time the states have doubled, so that it adds a constant factor at most. */
  private async rebuildIfDue(): Promise<void> {
    const { sifter, ask, alphabet, budget, random } = this;
    if (sifter.states.length < this.nextRebuild) return;
    this.nextRebuild = 2 * sifter.states.length;
    if (isWorthRebuilding(sifter)) await rebuildTree(sifter, { ask, alphabet, budget, random });
  }
}
