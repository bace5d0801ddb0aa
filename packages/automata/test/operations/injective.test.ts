import { checkInjective } from "../../src/index.js";
import { randomTransducer, wordsUpTo } from "../machines.js";

test("agrees with brute force, and each witness replays", () => {
  const verdicts = [];
  for (let seed = 0; seed < 300; seed++) {
    const machine = randomTransducer(seed, { states: 1 + (seed % 4), arcsPerLetter: 0.8 });
    const result = checkInjective(machine);
    verdicts.push(result.verdict);
    const outputsOf = (input) => machine.tally(input).map(({ output }) => output);
    if (result.verdict === "fails") {
      expect(result.inputs[0]).not.toBe(result.inputs[1]);
      for (const input of result.inputs) expect(outputsOf(input)).toContain(result.output);
    } else if (result.verdict === "holds") {
      const outputs = wordsUpTo("ab", 6).flatMap(outputsOf);
      expect(new Set(outputs).size).toBe(outputs.length);
    }
  }
  for (const verdict of ["holds", "fails"])
    expect(verdicts.filter((one) => one === verdict).length).toBeGreaterThan(30);
});
