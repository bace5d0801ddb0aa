import type { Budget } from "@fstlearn/contracts";
import type { Word } from "@fstlearn/words";
import type { AskOutputs, Output } from "./outputs.js";

/** An answer showed that the target does not write one symbol for each that it reads. */
export class NotMealyError extends Error {}

const [UNIT, CHILD, SIBLING, ANSWER, FIELDS] = [0, 1, 2, 3, 4];

/**
 * Supposes that the target is a Mealy machine, so that an answer also gives those of its prefixes. Every real answer is
 * checked against that, and the first that contradicts it is a {@link NotMealyError}.
 */
export class PrefixAnswers {
  /** The prefixes of the words asked. Each node, an offset into this array, names one answer that passes through it. */
  private trie = new Int32Array(1024);
  private free = FIELDS;
  private readonly answers: Word[] = [];

  constructor(
    private readonly teacher: AskOutputs,
    private readonly budget: Budget,
  ) {}

  /** Asks the teacher only the words that are no prefix of another, old or new. */
  readonly ask: AskOutputs = async (words) => {
    const outputs = words.map((word) => this.known(word));
    const missing = [...words.keys()].filter((i) => outputs[i] === undefined);
    // In dictionary order, a prefix of any other word is a prefix of the next one.
    missing.sort((i, j) => (words[i] < words[j] ? -1 : 1));
    const isLongest = missing.map((i, at) => at + 1 === missing.length || !words[missing[at + 1]].startsWith(words[i]));
    const answers = await this.confirm(missing.filter((_, at) => isLongest[at]).map((i) => words[i]));
    let answer = 0;
    missing.forEach(
      (i, at) => (outputs[i] = isLongest[at] ? answers[answer++] : answers[answer].slice(0, words[i].length)),
    );
    return outputs;
  };

  /** Really asks each of these words. */
  async confirm(words: readonly Word[]): Promise<Word[]> {
    if (words.length === 0) return [];
    return (await this.teacher(words)).map((answer, i) => this.record(words[i], answer));
  }

  private known(word: Word): Output {
    let node = 0;
    for (let at = 0; at < word.length; at++) if ((node = this.child(node, word.charCodeAt(at))) === 0) return undefined;
    return this.answers[this.trie[node + ANSWER]]?.slice(0, word.length);
  }

  private child(node: number, unit: number): number {
    const { trie } = this;
    let child = trie[node + CHILD];
    while (child !== 0 && trie[child + UNIT] !== unit) child = trie[child + SIBLING];
    return child;
  }

  private record(word: Word, answer: Output): Word {
    // A prefix of an answer must not end inside a character.
    if (answer?.length !== word.length || /[\ud800-\udfff]/.test(answer)) throw new NotMealyError();
    let [node, at] = [0, 0];
    for (let child; at < word.length && (child = this.child(node, word.charCodeAt(at))) !== 0; at++) node = child;
    if (at > 0 && !this.answers[this.trie[node + ANSWER]].startsWith(answer.slice(0, at))) throw new NotMealyError();
    this.reserve(this.free + FIELDS * (word.length - at));
    for (const { trie } = this; at < word.length; at++, this.free += FIELDS) {
      trie[this.free + UNIT] = word.charCodeAt(at);
      trie[this.free + SIBLING] = trie[node + CHILD];
      trie[this.free + ANSWER] = this.answers.length;
      node = trie[node + CHILD] = this.free;
    }
    this.answers.push(answer);
    return answer;
  }

  private reserve(length: number): void {
    const { trie } = this;
    if (length <= trie.length) return;
    this.budget.checkMemory("tables", 2 * length * trie.BYTES_PER_ELEMENT);
    (this.trie = new Int32Array(2 * length)).set(trie);
  }
}
