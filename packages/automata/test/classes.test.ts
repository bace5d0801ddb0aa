import { multisets } from "@fstlearn/multiset";
import { Alphabet, CharSet, COPY, RuleList } from "@fstlearn/words";
import * as automata from "../src/index.js";
import { randomClassMachine, UNIVERSE } from "./class-machines.js";
import { wordsUpTo } from "./machines.js";

const { compareTransducers, compilePattern, compose, Transducer } = automata;
const WORDS = wordsUpTo(UNIVERSE, 3);
const seeds = (count) => Array.from({ length: count }, (_, i) => i + 1);
const valuesOf = (machine) =>
  WORDS.map((word) => (machine.alphabet.tryParse(word) === undefined ? "0" : multisets.format(machine.evaluate(word))));
const expectAlike = (machine, spelled) => expect(valuesOf(machine)).toEqual(valuesOf(spelled));
const DETERMINISTIC = { arcsPerLetter: 0.95, optionalOneIn: 1e9 };

describe("each operation does with classes and rules what it does with the machine spelled out", () => {
  test("running, eagerly, lazily, counting and from bytes", () => {
    for (const seed of seeds(40)) {
      const { machine, spelled } = randomClassMachine(seed, { signs: seed % 2 === 0 });
      expectAlike(machine, spelled);
      for (const word of WORDS.slice(0, 60)) expect([...machine.lazyTally(word)]).toEqual([...spelled.lazyTally(word)]);
      if (seed % 2 === 0) continue;
      expect(WORDS.map((word) => machine.count(word))).toEqual(WORDS.map((word) => spelled.count(word)));
      const printed = (one) =>
        WORDS.slice(1, 80).map((word) => {
          const answered = automata.createLookup(one, 1000)(Buffer.from(`${word}\n`), 0);
          return answered && Buffer.from(answered.printed).toString();
        });
      const expected = printed(spelled);
      printed(machine).forEach((lines, i) => lines && expected[i] && expect(lines).toBe(expected[i]));
    }
  });

  test("sum, difference, mirror, trim, and joining or spelling out the letters", () => {
    for (const seed of seeds(30)) {
      const [left, right] = [randomClassMachine(seed), randomClassMachine(seed + 100)];
      for (const operation of [automata.sum, automata.difference]) {
        expectAlike(operation(left.machine, right.machine), operation(left.spelled, right.spelled));
      }
      expectAlike(automata.mirror(left.machine), automata.mirror(left.spelled));
      for (const same of [automata.trim, automata.joinLetters, (one) => automata.spelledOut(one, "")])
        expectAlike(same(left.machine), left.spelled);
    }
  });

  test("comparison", () => {
    for (const seed of seeds(60)) {
      const { machine, spelled } = randomClassMachine(seed, { signs: seed % 3 === 0 });
      expect(compareTransducers(machine, spelled).verdict).toBe("same");
      const other = randomClassMachine(seed + 100, { states: 1 });
      const parts = spelled.parts();
      const changed = new Transducer({ ...parts, arcs: parts.arcs.toSpliced(seed % parts.arcs.length, 1) });
      for (const [right, rightSpelled] of [
        [other.machine, other.spelled],
        [changed, changed],
      ]) {
        const [found, expected] = [compareTransducers(machine, right), compareTransducers(spelled, rightSpelled)];
        expect(found.verdict).toBe(expected.verdict);
        if (found.verdict === "same") continue;
        const { input } = found.differences[0];
        expect([...input]).toHaveLength([...expected.differences[0].input].length);
        expect(spelled.evaluate(input)).not.toEqual(rightSpelled.evaluate(input));
      }
    }
  });

  test("composition, with classes on either side", () => {
    const options = { dropUnreadable: true };
    for (const seed of seeds(40)) {
      const [first, second] = [randomClassMachine(seed, DETERMINISTIC), randomClassMachine(seed + 100, DETERMINISTIC)];
      const expected = compose(first.spelled, second.spelled, options);
      expectAlike(compose(first.machine, second.machine, options), expected);
      expectAlike(compose(first.spelled, second.machine, options), expected);
      expectAlike(compose(first.machine, second.spelled, options), expected);
    }
  });

  test.each(["a.*", "[^b]*", "(\\d|c)+.?", ".*ab.*", "😀|.{2}"])("restriction and search by %s", async (source) => {
    const pattern = await compilePattern(source, { whole: true });
    for (const seed of seeds(15)) {
      const { machine, spelled } = randomClassMachine(seed);
      for (const restrict of [automata.restrictInputs, automata.restrictOutputs])
        expectAlike(restrict(machine, pattern), restrict(spelled, pattern));
      const [found, expected] = [machine, spelled].map((one) => automata.findOutput(one, pattern));
      expect(found && [...found.input].length).toBe(expected && [...expected.input].length);
      if (found) expect(spelled.apply(found.input)).toContain(found.output);
    }
  });

  test("preimage", () => {
    const short = (machine, output) => {
      const inputs = [];
      for (const { input, count } of automata.preimage(machine, output)) {
        if ([...input].length > 2) break;
        inputs.push(`${input} ${count}`);
      }
      return inputs.sort();
    };
    for (const seed of seeds(30)) {
      const { machine, spelled } = randomClassMachine(seed);
      for (const output of ["a", "b1", ...spelled.apply("cd").slice(0, 2)])
        expect(short(machine, output)).toEqual(short(spelled, output));
    }
  });

  test("minimisation and sign removal", () => {
    for (const seed of seeds(30)) {
      const { machine, spelled } = randomClassMachine(seed, { states: 1 + (seed % 3) });
      const smallest = automata.minimizeTransducer(automata.sum(machine, machine));
      expect(smallest.states).toBe(automata.minimizeTransducer(spelled).states);
      expectAlike(smallest, automata.sum(spelled, spelled));
      const other = randomClassMachine(seed + 100, { states: 1 }).machine;
      const { model, outcome } = automata.removeSigns(automata.difference(automata.sum(machine, other), other));
      expectAlike(model, spelled);
      expect(automata.isSigned(model)).toBe(outcome === "signed");
    }
  });

  test("determinisation", () => {
    const outcomes = new Set();
    for (const seed of seeds(60)) {
      const { machine, spelled } = randomClassMachine(seed, {
        arcsPerLetter: seed % 2 ? 0.7 : 1.05,
        optionalOneIn: 1e9,
      });
      const [found, expected] = [automata.determinize(machine), automata.determinize(spelled)];
      outcomes.add(expected.outcome);
      expect(found.outcome === "deterministic").toBe(expected.outcome === "deterministic");
      if (found.outcome !== "deterministic") continue;
      expect(automata.isDeterministic(found.model)).toBe(true);
      expectAlike(found.model, spelled);
    }
    expect(outcomes.size).toBeGreaterThan(1);
  });

  test("injectivity, idempotence and undoing", () => {
    const verdictOf = (work) => {
      try {
        return work().verdict;
      } catch (error) {
        return error.name;
      }
    };
    for (const seed of seeds(80)) {
      const [one, other] = [seed, seed + 100].map((own) =>
        randomClassMachine(own, { ...DETERMINISTIC, states: 1 + (seed % 2) }),
      );
      for (const check of [automata.checkInjective, automata.checkIdempotent]) {
        expect(verdictOf(() => check(one.machine))).toBe(verdictOf(() => check(one.spelled)));
      }
      expect(verdictOf(() => automata.checkUndoes(other.machine, one.machine))).toBe(
        verdictOf(() => automata.checkUndoes(other.spelled, one.spelled)),
      );
    }
  });
});

describe("over all of Unicode", () => {
  /** One state for each list of pieces, in a ring. */
  function ring(...outputs) {
    const list = new RuleList();
    const arcs = outputs.map((pieces, from) => ({
      from,
      letter: 0,
      to: (from + 1) % outputs.length,
      weight: multisets.term(list.wordOf(pieces)),
    }));
    const start = [{ state: 0, weight: multisets.one }];
    return new Transducer({
      alphabet: Alphabet.unicode(),
      states: outputs.length,
      initial: start,
      final: start,
      arcs,
      rules: [list.rules],
    });
  }

  test("copying the first of two characters is not copying the second", () => {
    const { differences } = compareTransducers(ring([COPY], []), ring([], [COPY]));
    expect(new Set(differences[0].input).size).toBe(2);
  });

  test("a table that differs from a rule at one character is found", () => {
    const table = { kind: "table", outputs: { get: (code) => (code === 0x2a6d6 ? "?" : String.fromCodePoint(code)) } };
    expect(compareTransducers(ring([COPY]), ring([table])).differences[0].input).toBe("\u{2a6d6}");
  });

  test("text that looks like a placeholder is only text", () => {
    expect(ring(["\u{100000}", COPY]).apply("a\u{100001}")).toEqual(["\u{100000}a\u{100000}\u{100001}"]);
  });

  test("a class is not spelled out past the limit", () => {
    expect(() => automata.spelledOut(ring([COPY]), "no room")).toThrow(
      /no room, and the class of 1,112,064 characters/,
    );
    expect(automata.spelledOut(automata.narrowed(ring([COPY]), CharSet.of("xyz")), "").alphabet.symbols).toEqual([
      ..."xyz",
    ]);
  });
});
