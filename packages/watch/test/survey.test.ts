import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "fstlearn-watch-"));
afterAll(() => fs.rmSync(folder, { recursive: true }));

/** Runs a program in a process of its own, since the engine's counters belong to the whole process. */
function run(program, env = {}) {
  const file = path.join(folder, "program.mjs");
  const head = `import { survey } from "${pathToFileURL("packages/watch/dist/index.js")}"; const watch = (fn, more) => survey(fn, { seed: 1, examples: [], maxInputs: 20000, ...more }); const say = (value) => console.log(JSON.stringify(value));`;
  fs.writeFileSync(file, `${head}\n${program}`);
  return JSON.parse(execFileSync(process.execPath, [file], { encoding: "utf8", env: { ...process.env, ...env } }));
}

test("finds what helpers, closures and patterns built at run time look for", () => {
  const { clues } = run(`
    const irregular = new Map([["goose", "geese"]]);
    const marks = (s) => s.replaceAll("(tm)", "™");
    const unused = (s) => s.replaceAll("never-called", "");
    const build = (parts) => new RegExp(parts.join("+"), "g");
    say(await watch((s) => irregular.get(s) ?? marks(s).replace(build(["x", "y"]), "").slice(0, 77)));`);
  expect(clues).toMatchObject({ needles: ["(tm)"], entries: ["goose"], patterns: [{ source: "x+y" }] });
  expect(clues.lengths).toContain(77);
  expect(JSON.stringify(clues)).not.toContain("never-called");
});

test("works its way into nested conditions, and names the line that it never reached", () => {
  const { coverage } = run(`say(await watch((s) => {
    if (s[0] === "q") if (s[1] === "%") if (s[2] === "7") if (s[3] === "~") return "deep";
    if (s.length < 0)
      return "impossible";
    return s;
  }));`);
  expect(coverage.unreached.map(({ file, line }) => [path.basename(file), line])).toEqual([["program.mjs", 5]]);
});

test("strings without a role are kept only for a function that does no I/O and is not recorded", () => {
  const surveys = run(`import fs from "node:fs";
    const pure = (s) => s + "literal";
    const writing = (s) => (s.length < 0 && fs.writeSync(1, s), s + "literal");
    say([await watch(pure), await watch(pure, { isRecorded: true }), await watch(writing)]);`);
  expect(surveys.map(({ isSealed, clues }) => [isSealed, clues.literals.includes("literal")])).toEqual([
    [true, true],
    [false, false],
    [false, false],
  ]);
});

test("changes no answer, leaves the process as it was, and repeats its result", () => {
  expect(
    run(`
    const state = () => [globalThis, String.prototype, RegExp.prototype, Array.prototype, Map.prototype, Set.prototype]
      .flatMap((owner) => Object.entries(Object.getOwnPropertyDescriptors(owner)).map(([key, { value }]) => value ?? key));
    const fn = (s) => (s.startsWith("ab") ? s.split("b").join("-") : s.replace(/a+/g, "$&$&"));
    const seen = new Map();
    const before = state();
    const watched = (s) => (seen.set(s, fn(s)), s);
    const [first, second] = [await watch(fn), await watch(fn)];
    await watch(watched);
    say([state().every((value, i) => Object.is(value, before[i])), [...seen].every(([s, answer]) => fn(s) === answer),
      JSON.stringify(first) === JSON.stringify(second)]);`),
  ).toEqual([true, true, true]);
});

test("leaves the counts of a coverage tool alone", () => {
  const counts = path.join(folder, "coverage");
  const survey = run(`function early() {} early(); early(); say(await watch((s) => s.replace("needle", "")));`, {
    NODE_V8_COVERAGE: counts,
  });
  expect([survey.coverage, survey.clues.needles]).toEqual([undefined, ["needle"]]);
  const { result } = JSON.parse(fs.readFileSync(path.join(counts, fs.readdirSync(counts)[0]), "utf8"));
  const { functions } = result.find(({ url }) => url.endsWith("program.mjs"));
  expect(functions.find(({ functionName }) => functionName === "early").ranges[0].count).toBe(2);
});
