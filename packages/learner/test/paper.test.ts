// A walk through J. Oncina, "Using Multiplicity Automata to Identify Transducer Relations from Membership and
// Equivalence Queries" (ICGI 2008).
import { rationals } from "@fstlearn/algebra";
import {
  Automaton,
  automatonFromHankel,
  compareAutomata,
  compareTransducers,
  hankelBlock,
  minimizeAutomaton,
  Transducer,
} from "@fstlearn/automata";
import { expressions as D, fromMultiset, simplify } from "@fstlearn/expressions";
import { rank, solveLeft } from "@fstlearn/linalg";
import { groupMultisetsOver, multisets } from "@fstlearn/multiset";
import { Alphabet } from "@fstlearn/words";
import { learnAutomaton, removeInverses, withExpressionWeights } from "../src/index.js";

const alphabet = Alphabet.ofCharacters("a");
const a = (n) => "a".repeat(n);
const upTo = (n) => Array.from({ length: n + 1 }, (_, i) => a(i));
const block = (n) => ({ alphabet, prefixes: upTo(n), suffixes: upTo(n) });

const equation1 = ({ length }) => multisets.term((length % 2 === 1 ? "0" : "1").repeat(length));
const equation3 = ({ length }) => multisets.of(upTo(length).map((word) => "0".repeat(word.length)));
const overD = (f) => (word) => fromMultiset(f(word));

/** An arc is written "from to outputs…". States count from 1, as in the figures. */
function figure(states, arcs, finals) {
  return new Transducer({
    alphabet,
    states,
    initial: [{ state: 0, weight: multisets.one }],
    arcs: arcs
      .map((arc) => arc.replace("ε", "").split(" "))
      .map(([from, to, ...outputs]) => ({ from: from - 1, letter: 0, to: to - 1, weight: multisets.of(outputs) })),
    final: finals.map((state) => ({ state: state - 1, weight: multisets.one })),
  });
}

const figure1 = figure(5, ["1 2 0", "1 3 1", "2 4 0", "4 2 0", "3 5 1", "5 3 1"], [1, 2, 5]);
const figure2 = automatonFromHankel(D, overD(equation1), block(3));

const ALPHA_3 = "(0⁴ - 1⁴)(0² - 1²)⁻¹";
const EXAMPLE_6 = [`1⁴ - ${ALPHA_3}1²`, "∅", ALPHA_3, "∅"];

function expectEqual(values, texts) {
  expect(values.map((value, i) => D.equals(value, D.parse(texts[i])))).toEqual(texts.map(() => true));
}

function rowOf(machine, state) {
  const row = new Array(machine.states).fill(D.zero);
  for (const entry of machine.row(state, 0)) row[entry.state] = entry.weight;
  return row;
}

describe("transductions as multiplicity automata (Examples 1 to 4)", () => {
  test("multisets of strings are a ring, and need more than inverted letters to divide", () => {
    const [left, right] = [multisets.of(["", "0"]), multisets.of(["0", "00"])];
    expect(multisets.multiply(left, right)).toEqual(multisets.of(["0", "00", "00", "000"]));
    const group = groupMultisetsOver(rationals);
    expect(group.multiply(group.parse('"01"⁻¹'), group.parse('"0"'))).toEqual(group.parse('"1"⁻¹'));
    expectEqual([D.multiply(D.inverse(fromMultiset(left)), fromMultiset(right))], ["0"]);
  });

  test("Figure 1 and Example 2: five states compute Equation 1, as λ μ(w) γ", () => {
    for (const word of upTo(30)) expect(figure1.evaluate(word)).toEqual(equation1(word));
  });

  test("Example 4: Equation 3 has many outputs for one input", () => {
    const machine = figure(2, ["1 1 0", "1 2 ε", "2 2 ε"], [1, 2]);
    for (const word of upTo(30)) expect(machine.evaluate(word)).toEqual(equation3(word));
  });
});

test("Example 5: the Hankel matrix of Equation 1 has rank 4", () => {
  const hankel = hankelBlock(withExpressionWeights(figure1), block(6));
  expectEqual(hankel[0], ["ε", "0", "11", "000", "1111", "0^5", "1^6"]);
  expectEqual(hankel[1], ["0", "11", "000", "1111", "0^5", "1^6", "0^7"]);
  expect(rank(D, hankel)).toBe(4);
});

test("Example 6: Gauss's method gives α₁ to α₄", () => {
  const rows = hankelBlock(overD(equation1), { prefixes: upTo(4), suffixes: upTo(3) });
  expectEqual(solveLeft(D, rows.slice(0, 4), rows[4]), EXAMPLE_6);
});

describe("Theorem 1 and Figure 2", () => {
  test("the machine has the paper's λ, μ and γ", () => {
    expect(figure2.initial.map(({ state }) => state)).toEqual([0]);
    expectEqual([figure2.initial[0].weight, ...figure2.final], ["ε", "ε", "0", "11", "000"]);
    const mu = [["∅", "ε", "∅", "∅"], ["∅", "∅", "ε", "∅"], ["∅", "∅", "∅", "ε"], EXAMPLE_6];
    mu.forEach((row, state) => expectEqual(rowOf(figure2, state), row));
    expect(simplify(rowOf(figure2, 3)[2]).outcome).toBe("needs-inverses");
  });

  test("its value on aⁿ simplifies to 0ⁿ or 1ⁿ", () => {
    for (const word of upTo(30))
      expect(simplify(figure2.evaluate(word))).toMatchObject({ outcome: "plain", multiset: equation1(word) });
  });

  test("it equals Figure 1, which has one state to spare", () => {
    expect(compareAutomata(D, figure2, withExpressionWeights(figure1)).verdict).toBe("same");
    expect(minimizeAutomaton(D, withExpressionWeights(figure1)).states).toBe(4);
  });

  test("the learner finds the same machine", async () => {
    function oracle(hypothesis) {
      const { verdict, differences } = compareAutomata(D, hypothesis, withExpressionWeights(figure1));
      return verdict === "same"
        ? { verdict: "proved" }
        : { verdict: "refuted", counterexamples: [differences[0].word] };
    }
    const { verdict, model } = await learnAutomaton(overD(equation1), { ring: D, alphabet, oracle, shortcuts: false });
    expect([verdict, model.states]).toEqual(["proved", 4]);
    expectEqual(rowOf(model, 3), EXAMPLE_6);
  });
});

describe("Example 7 and Figure 4", () => {
  const machine = automatonFromHankel(D, overD(equation3), block(4));

  test("Equation 3 has rank 2, and the row aa is −0 and ε + 0", () => {
    expect(rowOf(machine, 1).map((weight) => D.format(simplify(weight).expression))).toEqual(["-0", "ε + 0"]);
  });

  test("one state with the loop ε + 0 gives the same sets, but other multiplicities", () => {
    const figure4 = figure(1, ["1 1 ε 0"], [1]);
    const words = (multiset) => multiset.map(({ word }) => word);
    for (const word of upTo(10)) expect(words(figure4.evaluate(word))).toEqual(words(equation3(word)));
    expect(compareAutomata(D, withExpressionWeights(figure4), machine).differences).toEqual([
      { input: "aa", word: "aa" },
    ]);
    expect(figure4.apply("aa")).toEqual(["", "0", "0", "00"]);
  });
});

describe("the open question: can the inverses be removed?", () => {
  test("from Figure 2, with no extra state", async () => {
    const { outcome, model } = await removeInverses(figure2);
    expect([outcome, model.states]).toEqual(["removed", 4]);
    expect(compareTransducers(model, figure1).verdict).toBe("same");
  });

  const loop = (start, step) =>
    new Automaton(D, {
      alphabet,
      states: 1,
      initial: [{ state: 0, weight: D.parse(start) }],
      arcs: [{ from: 0, letter: 0, to: 0, weight: D.parse(step) }],
      final: [{ state: 0, weight: D.one }],
    });

  test.each([
    ["(ε - 0)^-1", "0", ""],
    ["0^12", "0^-1", a(13)],
    ["(0 + 1)^3", "(0 + 1)^-1", a(4)],
  ])("not from %s followed by the loop %s", async (start, step, shortest) => {
    const machine = loop(start, step);
    const { outcome, input, value } = await removeInverses(machine);
    expect([outcome, input.startsWith(shortest)]).toEqual(["impossible", true]);
    expect(D.equals(value, machine.evaluate(input))).toBe(true);
    expect(simplify(value).outcome).toBe("needs-inverses");
  });

  test("the search has a budget", async () => {
    expect(await removeInverses(figure2, { maxQueries: 3 })).toMatchObject({ outcome: "gave-up", limit: "queries" });
  });
});
