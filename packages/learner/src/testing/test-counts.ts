// How many tests a hypothesis must pass, unless the caller says. None of this changes what a verdict claims.

const TESTS = {
  /** About a second for a quick function. Rare states have been seen to take tens of thousands. */
  least: 100_000,
  /** So that each arc is tried in many contexts. */
  perArc: 200,
  /** Where a state took long to find, rarer ones are likely. */
  perTestUntilLastFind: 10,
  /** About a tenth of the default limit on memory. */
  most: 1_000_000,
};

/** The tests that a hypothesis must pass, and the most to spend on it while the code's tables last. */
export function defaultTestCounts(arcs: number, testsUntilLastFind: number, share = 1): [number, number] {
  const wanted = [TESTS.least, TESTS.perArc * arcs, TESTS.perTestUntilLastFind * testsUntilLastFind];
  return [Math.ceil(share * Math.min(TESTS.most, Math.max(...wanted))), Math.ceil(share * TESTS.most)];
}
