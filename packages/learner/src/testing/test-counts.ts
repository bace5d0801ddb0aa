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

/** How many tests a hypothesis gets. */
export interface TestCounts {
  /** Those that it must pass. */
  readonly tests: number;
  /** The most to spend on it while the code's tables last. */
  readonly most: number;
}

/** The counts for a hypothesis with so many arcs. */
export function defaultTestCounts(arcs: number, testsUntilLastFind: number): TestCounts {
  const wanted = [TESTS.least, TESTS.perArc * arcs, TESTS.perTestUntilLastFind * testsUntilLastFind];
  return { tests: Math.min(TESTS.most, Math.max(...wanted)), most: TESTS.most };
}
