import fs from "node:fs";
import { numerals, workshop } from "./support.js";

const { fresh, open } = workshop();

/** A black box in this process, whose function is also told how often it has seen the input. */
function counting(fn) {
  const times = new Map();
  const answer = (input) => fn(input, times.set(input, (times.get(input) ?? 0) + 1).get(input));
  const target = () => ({
    open: () => ({ capacity: 100, ask: async (inputs, receive) => receive(inputs.map(answer)), close() {} }),
    identify: () => ({ name: "a function", key: "" }),
    close() {},
  });
  return { target, total: () => [...times.values()].reduce((a, b) => a + b, 0) };
}

test("shows both answers of an inconsistent black box", async () => {
  const box = await open(counting((s, time) => `${s}/${time}`).target);
  await box.ask(["a", "b"]);
  await expect(box.ask(["c"])).rejects.toThrow('inconsistent: on the input "b" it gave "b/1", then "b/2"');
});

test("order and spelling are no inconsistency, but counts are", async () => {
  const forms = {
    a: ["x", ["x"]],
    b: [null, []],
    c: [
      ["x", "y"],
      ["y", "x"],
    ],
    d: [["x"], ["x", "x"]],
  };
  const box = await open(counting((s, time) => forms[s][time - 1]).target);
  await box.confirm(["a", "b", "c"], ["x", null, ["x", "y"]]);
  await box.confirm(["a", "b", "c", "d"], ["x", null, ["x", "y"], "x"]);
  await expect(box.confirm(["d"], ["x"])).rejects.toThrow('"x", then ["x", "x"]');
});

test.each([
  [undefined, 1000, 1100],
  [0, 0, 0],
  [1, 99_999, 100_000],
])("at the rate %s, asks %d to %d of 100,000 again", async (recheckRate, least, most) => {
  const { target, total } = counting((s) => s);
  const box = await open(target, { recheckRate });
  await box.ask(numerals(100_000));
  await box.ask([]);
  expect(total() - 100_000).toBeGreaterThanOrEqual(least);
  expect(total() - 100_000).toBeLessThanOrEqual(most);
});

test("a vote asks no more than it needs", async () => {
  const { target, total } = counting((s, time) => (time === Number(s) ? "noise" : null));
  expect(await (await open(target, { votes: 3 })).ask(["1", "2", "3"])).toEqual([null, null, null]);
  expect(total()).toBe(3 + 3 + 2);
});

test("a vote without a majority shows every answer", async () => {
  const box = await open(counting((s, time) => String(time)).target, { votes: 3 });
  await expect(box.ask(["a"])).rejects.toThrow('it gave "1", then "2", then "3"');
});

test("an inconsistency stays on record, and its answers count as votes", async () => {
  const journal = fresh(".jsonl");
  const { target, total } = counting((s, time) => (time === 1 ? "noise" : s));
  const run = async (options, use = (box) => box.ask(["a"])) => {
    const box = await open(target, { journal, ...options });
    return use(box).finally(box.close);
  };
  await expect(run({}, async (box) => box.confirm(["a"], await box.ask(["a"])))).rejects.toThrow("inconsistent");
  await expect(run({})).rejects.toThrow("inconsistent");
  expect(await run({ votes: 3 })).toEqual(["a"]);
  expect(total()).toBe(3);
  expect(await run({})).toEqual(["a"]);
});

describe("an exception as a reply", () => {
  const throwing = (s, time) => (s.startsWith("!") ? { error: `private ${time}` } : s);

  test("is rechecked and confirmed, whatever its message", async () => {
    const box = await open(counting(throwing).target, { recheckRate: 1 });
    const replies = await box.reply(["a", "!"]);
    expect(replies).toEqual(["a", { error: "private 1" }]);
    expect(await box.ask(["b"])).toEqual(["b"]);
    expect(await box.reply(["c"])).toEqual(["c"]);
    await box.confirm(["a", "!"], replies);
    await expect(box.confirm(["!"], [null])).rejects.toThrow("it gave no output, then an exception");
    await expect(box.ask(["!"])).rejects.toMatchObject({ input: "!", kind: "exception" });
  });

  test("is voted on", async () => {
    const { target } = counting((s, time) => ((s === "once") === (time === 1) ? { error: "no" } : s));
    expect(await (await open(target, { votes: 3 })).reply(["once", "twice"])).toEqual(["once", { error: "no" }]);
  });

  test("may still mean no output", async () => {
    const box = await open(counting(throwing).target, { exceptionsAsNoOutput: true });
    expect(await box.reply(["!"])).toEqual([null]);
  });

  test("is replayed from a journal, which keeps no message", async () => {
    const [{ target, total }, journal] = [counting(throwing), fresh(".jsonl")];
    const inputs = numerals(5000).map((n) => `!${n}`);
    const first = await open(target, { journal, recheckRate: 0 });
    await first.reply(inputs).finally(first.close);
    expect(fs.readFileSync(journal, "utf8")).not.toContain("private");
    const second = await open(target, { journal });
    const asked = total();
    expect(await second.reply(inputs)).toEqual(inputs.map(() => ({ error: expect.any(String) })));
    expect(total()).toBe(asked);
  });
});

test("answers that would exhaust memory stop the batch", async () => {
  const large = "x".repeat(2 ** 24);
  await expect((await open(counting(() => large).target)).ask(numerals(100))).rejects.toThrow(
    /one batch passed 512 MB/,
  );
});
