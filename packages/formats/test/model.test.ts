import fs from "node:fs";
import {
  booleans,
  integers,
  LimitError,
  naturals,
  primeField,
  probabilities,
  quaternion,
  quaternions,
  rational,
  rationals,
  tropical,
} from "@fstlearn/algebra";
import { Automaton, Transducer } from "@fstlearn/automata";
import { expressions } from "@fstlearn/expressions";
import { groupMultisetsOver, multisets, multisetsOver } from "@fstlearn/multiset";
import { Alphabet } from "@fstlearn/words";
import { randomTransducer } from "../../automata/test/machines.js";
import { FormatError, readModel, UnknownRingError, writeModel } from "../src/index.js";
import { AWKWARD, resavings, symbolMap } from "./support.js";

const fixture = (name) => fs.readFileSync(`packages/formats/test/fixtures/version-1-${name}.json`, "utf8");

// Users keep their model files. These fixtures never change, and every later version must pass these tests.
describe("format version 1 stays readable", () => {
  test("characters", () => {
    const { model, provenance } = readModel(fixture("characters"));
    expect(provenance).toEqual({ verdict: "tested", rank: 2, summary: "1,000 inputs" });
    expect(model.apply("a\n<")).toEqual(["^A&lt;$", "^A&lt;$", "^a&lt;$", "^a&lt;$"]);
    expect(model.evaluate("<😀")).toEqual([{ word: '^&lt;"😀"', count: -3 }]);
  });

  test("tokens", () => {
    const { model, provenance } = readModel(fixture("tokens"));
    expect(provenance).toEqual({ verdict: "gave-up", rank: null });
    expect(model.apply("SYN FIN")).toEqual(["ACK,ACK,no reply", "ACK,ACK,no reply"]);
  });

  test("an automaton over another ring", () => {
    const { model, provenance } = readModel(fixture("rationals"));
    expect(provenance).toBeUndefined();
    expect(model).not.toBeInstanceOf(Transducer);
    expect(model.evaluate("aa")).toEqual(rational(3, 4));
  });
});

describe("writing and reading back", () => {
  test("random transducers keep every part, and the text does not depend on the order of the arcs", () => {
    for (let seed = 1; seed <= 50; seed++) {
      const machine = randomTransducer(seed);
      const text = writeModel(machine);
      expect(readModel(text).model.parts()).toEqual(machine.parts());
      expect(writeModel(new Transducer({ ...machine.parts(), arcs: machine.parts().arcs.reverse() }))).toBe(text);
      expect(text.match(/^ {4}\[\d+, "/gm)).toHaveLength(machine.parts().arcs.length);
    }
  });

  test("any text and any count survive, and nothing invisible is written raw", () => {
    const count = rational(-(2n ** 100n), 3n);
    const machine = symbolMap(Alphabet.ofTokens(AWKWARD, ","), (token) => ({
      weight: multisets.term(`${token}\x1b\u2028\u202e\ud800`, count),
    }));
    const text = writeModel(machine);
    expect(text.replaceAll("\n", "")).not.toMatch(/[\p{C}\p{Zl}]/u);
    expect(readModel(text).model.parts()).toEqual(machine.parts());
  });

  const loop = (semiring, weight) => {
    const ends = [{ state: 0, weight: semiring.one }];
    const arcs = [{ from: 0, letter: 0, to: 0, weight }];
    return new Automaton(semiring, { alphabet: Alphabet.from("a"), states: 1, initial: ends, final: ends, arcs });
  };
  const gf5 = multisetsOver(primeField(5));
  const groups = groupMultisetsOver(rationals);

  test.each(
    [
      [integers, -(2n ** 70n)],
      [rationals, rational(2, 3)],
      [primeField(2), 1],
      [primeField(2n ** 89n - 1n), 2n ** 80n],
      [quaternions, quaternion(1, 2, rational(1, 2), -4)],
      [booleans, true],
      [naturals, naturals.parse("7")],
      [tropical, tropical.parse("3")],
      [probabilities, probabilities.parse("1/4")],
      [gf5, gf5.term("x", 3)],
      [groups, groups.parse('"a""b"⁻¹')],
      [expressions, expressions.parse("(0^4-1^4)(0^2-1^2)^-1")],
    ].map(([semiring, weight]) => [semiring.name, semiring, weight]),
  )("over %s", (_, semiring, weight) => {
    const { model } = readModel(writeModel(loop(semiring, weight)));
    expect(model.semiring.name).toBe(semiring.name);
    expect(semiring.equals(model.evaluate("aa"), semiring.multiply(weight, weight))).toBe(true);
  });

  test("a user's ring, and multisets over it, once it is passed in", () => {
    const mine = { ...integers, name: "mine" };
    const text = writeModel(loop(mine, 3n));
    expect(() => readModel(text)).toThrow(UnknownRingError);
    expect(readModel(text, [mine]).model.evaluate("aa")).toBe(9n);
    const overMine = writeModel(loop(multisetsOver(mine), [{ word: "x", count: 3n }]));
    expect(() => readModel(overMine)).toThrow('the ring "mine" is not built in');
    expect(readModel(overMine, [mine]).model.evaluate("aa")).toEqual([{ word: "xx", count: 9n }]);
  });

  test.each(Object.entries(resavings))("with %s", (_, resave) => {
    expect(readModel(resave(fixture("tokens"))).model.parts()).toEqual(readModel(fixture("tokens")).model.parts());
  });
});

describe("a damaged file names the cause", () => {
  test.each([
    ["characters", /[^]*/, " \n", "is empty"],
    ["characters", /"arcs"[^]*/, "", "not valid JSON"],
    ["characters", /[^]*/, '{"name": "x"}', "not a model file"],
    ["characters", /[^]*/, "null", "not a model file"],
    ["characters", '"version": 1', '"version": 3, "more": 0', "format version 3, and this fstlearn reads up to 2"],
    ["characters", '"states": 2,', "", "at states: it is missing"],
    ["characters", '"states": 2', '"states": 1.5', "at states:"],
    ["characters", '"states": 2', '"states": 1', "at arcs[1]: there is no state 1"],
    ["characters", '[0, "a"', '[0, "z"', 'at arcs[0]: the symbol "z" is not in the alphabet'],
    ["characters", '["A", "a"]', "7", "at arcs[0][3]: expected a list of outputs"],
    ["characters", '["A", "a"]', '"a"', "at arcs[0]: a weight is a list of outputs"],
    ["characters", '["A", "a"]', '[["A"]]', "there are no output tokens"],
    ["characters", "-3/2", "1/0", "at arcs[3]: division by zero"],
    ["characters", '"a<\\n😀"', '""', "at alphabet: the alphabet is empty"],
    ["characters", '"tested"', '"sure"', 'at provenance["verdict"]'],
    ["tokens", '"outputAlphabet"', '"outputAlfabet"', "at outputAlfabet: it does not belong there"],
    ["tokens", '["ACK", "ACK"]', '["NAK"]', '"NAK" is not in the output alphabet'],
    ["rationals", '"1/2"', '"half"', 'at arcs[0]: "half" is not'],
  ])("%s: %s → %s", (name, intact, damaged, message) => {
    const read = () => readModel(fixture(name).replace(intact, damaged));
    expect(read).toThrow(FormatError);
    expect(read).toThrow(message);
  });

  test("its control characters do not reach the terminal", () => {
    expect(() => readModel("\x1b[2J")).toThrow(/^[^\p{Cc}]*$/u);
  });

  test("a huge number of states is refused before it is allocated", () => {
    expect(() => readModel(fixture("rationals").replace('"states": 1', '"states": 1e12'))).toThrow(LimitError);
  });
});
