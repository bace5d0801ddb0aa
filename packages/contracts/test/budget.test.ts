import { attempt, Budget, StepBudget } from "../src/index.js";

const ask = (budget, count, total) => budget.spend(count, total, false, () => "asked");

test("the queries of a budget's users add up", async () => {
  const first = new Budget({ maxQueries: 10 });
  const second = first.share();
  await ask(first, 3, 3);
  await ask(second, 4, 4);
  await ask(first, 2, 5);
  await expect(ask(second, 2, 6)).rejects.toMatchObject({ limit: "queries" });
  await expect(ask(second, 1, 5)).resolves.toBe("asked");
});

test("so does their memory, by the latest figure of each", () => {
  const first = new Budget({ maxMegabytes: 1 });
  const second = first.share();
  first.checkMemory("answers", 900_000);
  first.checkMemory("answers", 400_000);
  second.checkMemory("answers", 400_000);
  expect(() => second.checkMemory("tables", 300_000)).toThrow("1 MB");
});

test("a search may recover from its own limit, but not from the run's", () => {
  expect(attempt(() => (new StepBudget(5).spend(5), "done"))).toBe("done");
  expect(attempt(() => (new StepBudget(5).spend(6), "done"))).toBeUndefined();
  const { checkpoint } = new Budget({ signal: { aborted: true } });
  const steps = new StepBudget(Infinity, checkpoint);
  const search = () => Array.from({ length: 100 }, () => steps.spend(1e6));
  expect(() => attempt(search)).toThrow("interrupted");
});
