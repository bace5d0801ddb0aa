import { Transducer } from "@fstlearn/automata";
import { learn } from "@fstlearn/learner";
import { multisets } from "@fstlearn/multiset";
import { Alphabet } from "@fstlearn/words";
import { assertSame, diff } from "../src/index.js";

const options = { alphabet: "ab1 ", tests: 1000 };
const texts = (side) => side.map(({ output }) => output);

test("two spellings of one function are the same, as far as tested", async () => {
  const { verdict, learned } = await diff(
    (s) => s.trim(),
    (s) => s.replace(/^ +| +$/g, ""),
    options,
  );
  expect([verdict, ...learned.map(({ verdict }) => verdict)]).toEqual(["same", "tested", "tested"]);
});

test("each kind of difference is listed once, shortest first", async () => {
  const { differences } = await diff(
    (s) => s,
    (s) => s.replace(/ +/g, " ").replace(/([ab])1([ab])/g, "$1-$2"),
    options,
  );
  expect(differences.map(({ input, left, right }) => [input, ...texts(left), ...texts(right)])).toEqual([
    ["  ", "  ", " "],
    ["a1a", "a1a", "a-a"],
  ]);
});

test("a difference between the machines that the functions do not have is no difference", async () => {
  const rare = (s) => s.replaceAll("ab1ba1ab1b", "");
  const { model } = await learn(rare, options);
  const { verdict, learned } = await diff(model, rare, { ...options, hints: "" });
  expect([verdict, learned[1].rank]).toEqual(["same", model.states]);
  expect(model.states).toBe(10);
});

test("where learning gives up, a difference is still certain, and sameness is not claimed", async () => {
  const reverse = (s) => [...s].reverse().join("");
  const limited = { alphabet: "ab", maxStates: 5 };
  expect(await diff(reverse, (s) => s, limited)).toMatchObject({
    verdict: "different",
    differences: { 0: { input: "ab" } },
  });
  expect(await diff(reverse, reverse, limited)).toMatchObject({ verdict: "undecided", differences: [] });
});

test("with 2^60 outputs, the lists are cut and one differing output is named", async () => {
  const chain = (last) =>
    new Transducer({
      alphabet: Alphabet.from("a"),
      states: 61,
      initial: [{ state: 0, weight: multisets.one }],
      arcs: Array.from({ length: 60 }, (_, from) => ({
        from,
        letter: 0,
        to: from + 1,
        weight: multisets.of(["x", from === 0 ? last : "y"]),
      })),
      final: [{ state: 60, weight: multisets.one }],
    });
  const { differences } = await diff(chain("y"), chain("z"));
  expect(differences).toMatchObject([{ input: "a".repeat(60), cutAt: { output: `y${"x".repeat(59)}`, more: "left" } }]);
});

test("characters that differ alike are one kind, listed in full, and crowd out no other", async () => {
  const letters = "ąćęłńóśźżğışđ";
  const { differences, more } = await diff(
    (s) => s.replace(/[ąćęłńóśźżğışđ]/g, "?").replace("m ", "m"),
    (s) => s,
  );
  expect(differences.map(({ alike, input }) => alike?.symbols ?? input)).toEqual([[...letters].sort(), "m "]);
  expect(more).toBe(false);
});

test("more kinds than are listed are announced", async () => {
  const three = (s) => s.replace("qq", "").replace("zx", "zzx").replace("7-", "7");
  expect(await diff(three, (s) => s, { maxDifferences: 2 })).toMatchObject({ differences: { length: 2 }, more: true });
});

test.each([
  ["a second pass", (s) => s.replace(/<b>/g, "").replace(/<b>/g, ""), (s) => s.replace(/<b>/g, ""), "<<b>b>"],
  ["a length", (s) => s.slice(0, 255), (s) => s.slice(0, 256), "a".repeat(256)],
  ["a rare character", (s) => s.replace(/[\u{1F9FE}]/gu, ""), (s) => s, "\u{1F9FE}"],
  [
    "a dictionary word",
    (s) => (new Set(["whither", "hence"]).has(s) ? "" : s),
    (s) => (s === "hence" ? "" : s),
    "whither",
  ],
])("a difference that needs %s is found and shrunk", async (_, left, right, input) => {
  const { differences } = await diff(left, right, { learning: false });
  expect(differences[0].input).toHaveLength(input.length);
  expect(left(differences[0].input)).not.toBe(right(differences[0].input));
});

test("an easy difference takes few queries, and no learning", async () => {
  let queries = 0;
  const slow = {
    ask: (inputs) => new Promise((done) => setTimeout(done, 5 * inputs.length, ((queries += inputs.length), inputs))),
  };
  const result = await diff(slow, (s) => s.replace(" ", "_"));
  expect(result).toMatchObject({ differences: [{ input: " " }], learned: [undefined, undefined] });
  expect(queries).toBeLessThan(1000);
});

test("assertSame shows the witness", async () => {
  await expect(
    assertSame(
      (s) => s.trim(),
      (s) => s,
      options,
    ),
  ).rejects.toThrow('" "\n  left:  ""\n  right: " "');
});

test("a function whose outputs multiply is never asked an input that would hang it", async () => {
  const spell = (s) => {
    if (s.split("ph").length > 20) throw new Error("this would take for ever");
    return s
      .split("ph")
      .reduce(
        (heads, part, i) => heads.flatMap((head) => (i ? [`${head}ph${part}`, `${head}f${part}`] : [part])),
        [""],
      );
  };
  expect(await diff(spell, spell, { learning: false, tests: 30_000 })).toMatchObject({ searched: { exceptions: 0 } });
});
