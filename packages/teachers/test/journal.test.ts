import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { filterTarget, linesOf, moduleTarget, numerals, processTarget, workshop } from "./support.js";

const { folder, fresh, write, open, openFunction } = workshop();

/** A module that lists the inputs it is asked. */
function logging(body = "s + '!'") {
  const log = fresh(".txt");
  const file = write(
    `import fs from "node:fs"; export default (s) => (fs.appendFileSync("${log}", s + "\\n"), ${body})`,
  );
  return {
    file,
    target: moduleTarget(file),
    takeLog: () => linesOf(log).concat(fs.rmSync(log, { force: true }) ?? []),
  };
}

async function run(target, options, inputs) {
  const box = await open(target, options);
  return box.ask(inputs).finally(box.close);
}

test("a rerun asks a sample again, and what a verdict rests on, but nothing else", async () => {
  const [{ target, takeLog }, journal] = [logging(), fresh(".jsonl")];
  const answers = await run(target, { journal }, numerals(8000));
  takeLog();
  const before = linesOf(journal);
  const box = await open(target, { journal });
  const sample = new Set(takeLog());
  expect(sample.size).toBeLessThanOrEqual(1000);
  expect(await box.ask(numerals(8000))).toEqual(answers);
  expect(takeLog()).toEqual([]);
  const [a, b] = numerals(8000).filter((input) => !sample.has(input));
  await box.confirm([a], [`${a}!`]);
  expect(await box.ask(["7", "new", "8"])).toEqual(["7!", "new!", "8!"]);
  await box.relyOn([a, b, b, "0", "new"]);
  expect(takeLog()).toEqual([a, "new", b]);
  expect(linesOf(journal)).toEqual([...before, '["new","new!"]']);
});

test("each answer is on disk before the next query starts", async () => {
  const [forModule, forProcess] = [fresh(".jsonl"), fresh(".jsonl")];
  const counts = numerals(50).map((n) => String(Number(n) + 1));
  const box = await openFunction(`() => String(fs.readFileSync("${forModule}", "utf8").split("\\n").length - 1)`, {
    journal: forModule,
  });
  expect(await box.ask(numerals(50))).toEqual(counts);
  const command = `while read -r line; do echo "\\"$(grep -c . ${forProcess})\\""; done`;
  expect(await run(processTarget(command), { journal: forProcess }, numerals(50))).toEqual(counts);
});

test("a journal cut at any byte keeps every whole entry", async () => {
  const [target, journal, inputs] = [filterTarget("cat"), fresh(".jsonl"), ["é😀", "b"]];
  await run(target, { journal }, inputs);
  const whole = fs.readFileSync(journal);
  const entriesStart = whole.indexOf("\n");
  const withoutKey = (text) => text.replace(/"key".*"code"/, "");
  for (
    let length = 0;
    length < whole.length;
    length += length < entriesStart - 2 ? Math.min(37, entriesStart - 2 - length) : 1
  ) {
    fs.writeFileSync(journal, whole.subarray(0, length));
    expect(await run(target, { journal }, inputs)).toEqual(inputs);
    expect(withoutKey(fs.readFileSync(journal, "utf8"))).toBe(withoutKey(whole.toString()));
  }
});

test("a byte order mark, CRLF and blank lines change nothing, and a damaged line is asked again", async () => {
  const [{ target, takeLog }, journal, notices] = [logging(), fresh(".jsonl"), []];
  await run(target, { journal }, ["a", "b", "c"]);
  takeLog();
  write(`\ufeff${linesOf(journal).join("\r\n\r\n").replace('"b!"]', "5]")}\r\n`, journal);
  expect(await run(target, { journal, onNotice: (text) => notices.push(text) }, ["a", "b", "c"])).toEqual([
    "a!",
    "b!",
    "c!",
  ]);
  expect(takeLog()).toEqual(["a", "c", "b"]);
  expect(notices).toEqual([expect.stringContaining("unusable lines (1)")]);
});

test("an exception is replayed only to a run that takes it as no output", async () => {
  const [{ target, takeLog }, journal] = [logging("s.missing()"), fresh(".jsonl")];
  await expect(run(target, { journal }, ["a"])).rejects.toThrow("exception");
  takeLog();
  expect(await run(target, { journal, exceptionsAsNoOutput: true }, ["a"])).toEqual([null]);
  expect(takeLog()).toEqual(["a"]); // the sample
  await expect(run(target, { journal }, ["a"])).rejects.toThrow("exception");
});

test.each([
  ["notes\n", /is not a journal/],
  ["notes", /is not a journal/],
  ['{"format":"other"}', /is not a journal/],
  ['["a","b"]\n', /is not a journal/],
  ['{"format":"fstlearn-journal","version":2}\n', /version 2, which needs a newer/],
  ['{"format":"fstlearn-journal","version":1}\n', /damaged header/],
])("refuses the file %j, and leaves it alone", async (content, message) => {
  const journal = write(content, fresh(".jsonl"));
  await expect(open(filterTarget("cat"), { journal })).rejects.toThrow(message);
  expect(fs.readFileSync(journal, "utf8")).toBe(content);
});

test("names a journal that cannot be opened", async () => {
  await expect(open(filterTarget("cat"), { journal: folder })).rejects.toThrow(/cannot open the journal .*EISDIR/);
});

test("mending an exception does not cost the journal", async () => {
  const [mended, journal] = [fresh(""), fresh(".jsonl")];
  const { target } = logging(`s === "b" && !fs.existsSync("${mended}") ? s.missing() : s`);
  await expect(run(target, { journal }, ["a", "b"])).rejects.toThrow("exception");
  write("", mended);
  const box = await open(target, { journal });
  expect(await box.reply(["a", "b"]).finally(box.close)).toEqual(["a", "b"]);
  expect(await run(target, { journal }, ["a", "b"])).toEqual(["a", "b"]);
});

test("a journal is private, even one that was not", async () => {
  const journal = fresh(".jsonl");
  for (let times = 0; times < 2; times++) {
    await run(filterTarget("cat"), { journal }, ["a"]);
    expect(fs.statSync(journal).mode & 0o777).toBe(0o600);
    fs.chmodSync(journal, 0o664);
  }
});

test("one run at a time has a journal, under any name", async () => {
  const [journal, link] = [fresh(".jsonl"), fresh(".jsonl")];
  fs.symlinkSync(journal, link);
  const both = await Promise.allSettled([journal, link].map((journal) => open(filterTarget("cat"), { journal })));
  expect(both.map(({ reason }) => reason?.message)).toEqual([undefined, expect.stringContaining("is in use")]);
  await both[0].value.close();
  expect(await run(filterTarget("cat"), { journal: link }, ["a"])).toEqual(["a"]);
});

describe("a different black box", () => {
  const foreign = /is from a different black box/;

  /** A black box in this process. */
  const local =
    (fn, key = "") =>
    () => ({
      open: () => ({ capacity: 1000, ask: async (inputs, receive) => receive(inputs.map(fn)), close() {} }),
      identify: () => ({ name: "a function", key }),
      close() {},
    });
  const words = fc.sample(fc.string({ minLength: 5, maxLength: 12 }), { seed: 1, numRuns: 40_000 });
  const hiding = (...rare) => words.flatMap((word, i) => (i % 9001 === 7000 ? [word, ...rare.splice(0, 1)] : word));

  test("another export or command is refused, but a moved module is not", async () => {
    const source = "export const a = (s) => s, b = (s) => s + s";
    const [journal, other] = [fresh(".jsonl"), fresh(".jsonl")];
    await run(moduleTarget(`${write(source)}#a`), { journal }, ["x"]);
    await expect(open(moduleTarget(`${write(source)}#b`), { journal })).rejects.toThrow(foreign);
    expect(await run(moduleTarget(`${write(source)}#a`), { journal }, ["x"])).toEqual(["x"]);
    await run(filterTarget("cat"), { journal: other }, ["x"]);
    await expect(open(filterTarget("tr x y"), { journal: other })).rejects.toThrow(foreign);
  });

  test("a change in a file that a script loads from elsewhere is seen", async () => {
    const [part, journal] = [write("echo old", path.join(fresh(""), "part.sh")), fresh(".jsonl")];
    const target = filterTarget(`sh "${write(`. "${part}"`, fresh(".sh"))}"`);
    await run(target, { journal }, ["x"]);
    write("echo new", part);
    await expect(open(target, { journal })).rejects.toThrow(foreign);
  });

  test.each([
    ["one character", "é", ["xé"]],
    ["one keyword", "select", ["select", "a select", "select!"]],
  ])("a change that shows on %s among 40,000 inputs is seen", async (_, piece, rare) => {
    const journal = fresh(".jsonl");
    await run(
      local((s) => s),
      { journal, recheckRate: 0 },
      hiding(...rare),
    );
    await expect(
      open(
        local((s) => s.replace(piece, "")),
        { journal },
      ),
    ).rejects.toThrow(foreign);
  });

  test("a change on one input is seen if it was a counterexample, if a verdict rests on it, or if the code changed", async () => {
    const [confirmed, plain] = [fresh(".jsonl"), fresh(".jsonl")];
    const [same, changed] = [(s) => s, (s) => (s === words[31_234] ? "" : s)];
    await run(local(same), { journal: plain, recheckRate: 0 }, words);
    const box = await open(local(same), { journal: confirmed });
    await box.ask(words);
    await box.confirm([words[31_234]], [words[31_234]]).finally(box.close);
    await expect(open(local(changed), { journal: confirmed })).rejects.toThrow(foreign);
    await expect(open(local(changed, "edited"), { journal: plain })).rejects.toThrow(foreign);
    const trusting = await open(local(changed), { journal: plain });
    await expect(trusting.relyOn(words.slice(31_000, 32_000))).rejects.toThrow(foreign);
    await expect(trusting.confirm([words[31_234]], [words[31_234]])).rejects.toThrow(foreign);
  });

  test("after a harmless edit, one run asks more, and adopts the journal", async () => {
    const [{ file, target, takeLog }, journal] = [logging(), fresh(".jsonl")];
    await run(target, { journal }, numerals(2000));
    fs.appendFileSync(file, "// edited");
    takeLog();
    await run(target, { journal }, numerals(2000));
    expect(takeLog()).toHaveLength(2000);
    await run(target, { journal }, numerals(2000));
    expect(takeLog().length).toBeLessThanOrEqual(512);
  });
});

// The fixture must never be edited or made again: it stands for journals that users already have.
test("a journal of format version 1 opens", async () => {
  const journal = fresh(".jsonl");
  fs.copyFileSync(new URL("fixtures/journal-v1.jsonl", import.meta.url), journal);
  const known = `{ "": "", a: "A", two: ["x", "x", "y"], none: null, "é\\n😀": "\\ud800" }`;
  const { target, takeLog } = logging(`s === "throws" ? s.missing() : (${known})[s]`);
  const box = await open(target, { journal, exceptionsAsNoOutput: true });
  takeLog();
  const answers = await box.ask(["", "a", "two", "none", "é\n😀", "throws", "torn"]);
  expect(answers).toEqual(["", "A", ["x", "x", "y"], null, "\ud800", null, null]);
  expect(takeLog()).toEqual(["torn"]);
});
