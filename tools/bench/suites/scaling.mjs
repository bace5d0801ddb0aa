// Learning large random machines from an exact teacher.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { primeField, seededRandom } from "@fstlearn/algebra";
import { Automaton, compareAutomata, Transducer } from "@fstlearn/automata";
import { learn, learnAutomaton } from "@fstlearn/learner";
import { Modulus } from "@fstlearn/linalg/internal";
import { multisets } from "@fstlearn/multiset";
import { Alphabet } from "@fstlearn/words";
import { measure } from "../measure.mjs";

const PRIME = 67_108_859;
const range = (length) => [...Array(length).keys()];

/** One arc for each state and letter, and a second one in a tenth of the places; outputs of up to two letters. */
function sparseTransducer(states) {
  const random = seededRandom(states);
  const weight = () =>
    multisets.term(
      range(random.below(3))
        .map(() => random.pick("wxyz"))
        .join(""),
    );
  const arcsAt = (from, letter) =>
    range(random.below(10) === 0 ? 2 : 1).map(() => ({ from, letter, to: random.below(states), weight: weight() }));
  return new Transducer({
    ...{ alphabet: Alphabet.from("abcd"), states, initial: [{ state: 0, weight: multisets.one }] },
    arcs: range(states).flatMap((from) => range(4).flatMap((letter) => arcsAt(from, letter))),
    final: range(states)
      .filter(() => random.below(3) > 0)
      .map((state) => ({ state, weight: weight() })),
  });
}

// Each size runs in a process of its own, so that its peak memory is its own.
if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { seconds, result } = await measure(() => learn(sparseTransducer(Number(process.argv[2]))));
  if (result.verdict !== "proved") throw new Error(result.reason);
  console.log(JSON.stringify({ seconds, rank: result.rank, megabytes: process.resourceUsage().maxRSS / 1024 }));
}

function sparse({ report }) {
  const runs = [125, 250, 500].map((states) => {
    const run = JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), String(states)]));
    const measured = `rank ${run.rank}, ${run.seconds.toFixed(1)} s, ${run.megabytes.toFixed(0)} MB`;
    report({
      work: `sparse ambiguous transducer, ${states} states`,
      measured,
      target: "2 GB",
      met: run.megabytes <= 2048,
    });
    return run;
  });
  const exponent = Math.log(runs[2].seconds / runs[0].seconds) / Math.log(runs[2].rank / runs[0].rank);
  report({
    work: "growth from 125 to 500 states",
    measured: `r^${exponent.toFixed(2)}`,
    target: "r^3",
    met: exponent <= 3,
  });
}

/** A dense machine, and a teacher that splits each word in two and remembers the vector of each half. */
function denseTarget(states, modulus) {
  const random = seededRandom(1);
  const alphabet = Alphabet.from("ab");
  const vector = () => Float64Array.from(range(states), () => modulus.reduce(random.below(PRIME)));
  const [initial, final, matrices] = [
    vector(),
    vector(),
    { a: range(states).map(vector), b: range(states).map(vector) },
  ];
  const entries = (row) => Array.from(row, (residue, state) => ({ state, weight: modulus.canonical(residue) }));
  const arcs = alphabet.letters.flatMap((name, letter) =>
    matrices[name].flatMap((row, from) =>
      entries(row).map(({ state, weight }) => ({ from, letter, to: state, weight })),
    ),
  );
  const machine = new Automaton(primeField(PRIME), {
    alphabet,
    states,
    initial: entries(initial),
    arcs,
    final: entries(final),
  });

  const remembered = (start, compute) => {
    const known = new Map([["", start]]);
    return (word) => known.get(word) ?? known.set(word, compute(word)).get(word);
  };
  const forward = remembered(initial, (word) => {
    const row = new Float64Array(states);
    modulus.addCombination(row, forward(word.slice(0, -1)), matrices[word.at(-1)]);
    return row;
  });
  const backward = remembered(final, (word) => {
    const column = backward(word.slice(1));
    return Float64Array.from(matrices[word[0]], (row) => modulus.dot(row, column, states));
  });
  const valueOf = (word) => {
    const half = word.length >> 1;
    return modulus.canonical(modulus.dot(forward(word.slice(0, half)), backward(word.slice(half)), states));
  };
  return { machine, valueOf, rows: matrices.a, vector: initial };
}

/** Counts the multiply-adds that all kernels are asked for during `work`. */
async function countMultiplyAdds(work) {
  const { dot, addCombination } = Modulus.prototype;
  let count = 0;
  Modulus.prototype.dot = function (a, b, length) {
    count += length;
    return dot.call(this, a, b, length);
  };
  Modulus.prototype.addCombination = function (target, factors, rows, from = 0, to = target.length) {
    for (let i = 0; i < factors.length; i++) if (factors[i] !== 0) count += to - from;
    addCombination.call(this, target, factors, rows, from, to);
  };
  await work();
  Object.assign(Modulus.prototype, { dot, addCombination });
  return count;
}

async function dense({ report }) {
  const [states, modulus] = [500, new Modulus(PRIME)];
  const prepare = () => {
    const { machine, valueOf } = denseTarget(states, modulus);
    const { semiring: ring, alphabet } = machine;
    const oracle = (hypothesis) => {
      const { differences } = compareAutomata(ring, hypothesis, machine);
      return differences ? { verdict: "refuted", counterexamples: [differences[0].word] } : { verdict: "proved" };
    };
    return () => learnAutomaton(valueOf, { ring, alphabet, oracle });
  };
  const { seconds, result } = await measure(prepare());
  if (result.verdict !== "proved" || result.rank !== states) throw new Error("the dense machine was not learned");

  const { rows, vector } = denseTarget(states, modulus);
  const sum = new Float64Array(states);
  const kernel = await measure(() => range(200).forEach(() => modulus.addCombination(sum, vector, rows)), 5);
  const rate = (200 * states ** 2) / kernel.seconds;
  const count = await countMultiplyAdds(prepare());
  const ratio = seconds / (count / rate);
  const arithmetic = `${(count / 1e9).toFixed(1)}·10⁹ multiply-adds take at ${(rate / 1e9).toFixed(2)}·10⁹ a second`;
  report({
    work: "dense automaton over a prime field, 500 states, teacher included",
    measured: `${seconds.toFixed(1)} s, ${ratio.toFixed(1)} × what its ${arithmetic}`,
    target: "at most 3 ×",
    met: ratio <= 3,
  });
}

export default async function (context) {
  await dense(context);
  sparse(context);
}
