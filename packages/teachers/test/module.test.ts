import fs from "node:fs";
import path from "node:path";
import { linesOf, moduleTarget, numerals, workshop } from "./support.js";

const { folder, fresh, write, open, openFunction } = workshop();

describe("loading", () => {
  test.each([
    ["a default export", ".mjs", "", "export default (s) => s + '!'"],
    ["an async function", ".mjs", "#f", "export const f = async (s) => s + '!'"],
    ["module.exports", ".cjs", "", "module.exports = (s) => s + '!'"],
    ["compiled CommonJS", ".cjs", "", "exports.__esModule = true; exports.default = (s) => s + '!'"],
    ["a method", ".cjs", "#a.b", "module.exports = { a: { mark: '!', b(s) { return s + this.mark } } }"],
    ["a file with # and % in its name", "#1 %.mjs", "", "export default (s) => s + '!'"],
  ])("%s", async (_, ending, name, source) => {
    const box = await open(moduleTarget(write(source, fresh(ending)) + name));
    expect(await box.ask(["a", ""])).toEqual(["a!", "!"]);
  });

  test("a built-in module", async () => {
    expect(await (await open(moduleTarget("node:querystring#escape"))).ask(["a b"])).toEqual(["a%20b"]);
  });

  test("declarations", async () => {
    const source = `export default (s) => s; export const alphabet = ["a", "b"], separator = ",", examples = ["a,b"]`;
    const box = await open(moduleTarget(write(source)));
    expect(box.declared).toEqual({ alphabet: ["a", "b"], separator: ",", examples: ["a,b"] });
  });

  test.each([
    ["export const f = () => 1, n = 2", "", /no function as its default export; after a #, name one of "f"$/],
    ["export default (s) => s", "#g", /no function named "g"/],
    ["export default (", "", /cannot load the module .*SyntaxError/],
    ["import 'left-out'", "", /cannot load the module .*left-out/],
    ["process.exit(4)", "", /cannot load the module .*exit status 4/],
    ["export default (s) => s; export const alphabet = 3", "", /alphabet .* neither a string nor an array/],
    ["export default (s) => s; export const examples = 'a'", "", /examples .* not an array of strings/],
  ])("refuses %s", (source, name, message) =>
    expect(open(moduleTarget(write(source) + name))).rejects.toThrow(message),
  );

  test.each(["./missing.mjs", "missing", "."])("names the missing module %s", (spec) =>
    expect(open(moduleTarget(spec))).rejects.toThrow(`cannot find the module "${spec}"`),
  );
});

describe("answers", () => {
  test("any text passes unchanged", async () => {
    const inputs = ["", "\n", "\r\n", "\0", "\u2028", "\ufeffa", "😀", "\ud800", '"\\', "é".repeat(400_000)];
    expect(await (await openFunction("(s) => s")).ask(inputs)).toEqual(inputs);
  });

  test("several outputs, none, and an array that is used again", async () => {
    const box = await openFunction(
      "((kept) => (s) => s === '' ? undefined : s === 'n' ? null : (kept.fill(s), kept))(['', ''])",
    );
    expect(await box.ask(["a", "", "b", "n"])).toEqual([["a", "a"], null, ["b", "b"], null]);
  });

  test.each(["NaN", "() => 1", "new Set(['a'])", "['a', undefined]", "[, 'a']", "{ error: 'x' }", "new Date()", "1n"])(
    "%s is no answer, though JSON might make one of it",
    async (value) => {
      const box = await openFunction(`(s) => s === "7" ? (${value}) : s`, { exceptionsAsNoOutput: true });
      await expect(box.ask(numerals(20))).rejects.toThrow(/input "7".*expected a string/);
    },
  );

  test("batches in flight are answered in order, over several jobs", async () => {
    const box = await openFunction("async (s) => `${s} ${process.pid}`", { jobs: 3 });
    const settled = [];
    const sizes = [60_000, 0, 1, 500];
    const results = await Promise.all(sizes.map((n) => box.ask(numerals(n)).finally(() => settled.push(n))));
    expect(settled).toEqual(sizes);
    expect(results.map((answers) => answers.map((answer) => answer.split(" ")[0]))).toEqual(sizes.map(numerals));
  });

  test("jobs run side by side", async () => {
    const meeting = fresh("");
    fs.mkdirSync(meeting);
    const waitsForAll = `(s) => { fs.writeFileSync("${meeting}/" + s, ""); while (fs.readdirSync("${meeting}").length < 3); return s }`;
    expect(await (await openFunction(waitsForAll, { jobs: 3 })).ask(numerals(3))).toEqual(numerals(3));
  });

  test("prints go to the caller, and not among the answers", async () => {
    let printed = "";
    const box = await openFunction(`(s) => (fs.writeSync(1, '["x"]\\n'), console.error("e"), s)`, {
      onPrint: (text) => (printed += text),
    });
    expect(await box.ask(["a"])).toEqual(["a"]);
    while (printed.length < 8) await new Promise((resolve) => setTimeout(resolve, 5));
    expect(printed.split("\n").sort()).toEqual(["", '["x"]', "e"]);
  });
});

describe("faults", () => {
  const failingAt = (fault) => `(s) => { if (s === "777") { ${fault} } return s }`;

  test.each([
    ["for (;;);", "QueryTimeoutError", /timed out/],
    ["return new Promise(() => {})", "QueryTimeoutError", /timed out/],
    ["process.exit(0)", "QueryError", /crashed with exit status 0/],
    ["process.kill(process.pid, 'SIGKILL')", "QueryError", /crashed with signal SIGKILL/],
    ["return new Promise(() => setTimeout(() => { throw Error('late') }))", "QueryError", /crashed.*Error: late/],
    ["throw new RangeError('no\\u001b')", "QueryError", /exception: "RangeError: no\\u001b"/],
    ["return Promise.reject()", "QueryError", /exception: "undefined"/],
    ["return 'x'.repeat(2 ** 26)", "LimitError", /larger than 32 MB/],
  ])("%s is pinned on its input", async (fault, name, message) => {
    const box = await openFunction(failingAt(fault), { timeoutSeconds: name === "QueryTimeoutError" ? 0.5 : 10 });
    const error = await box.ask(numerals(2000)).catch((error) => error);
    expect(error.name).toBe(name);
    expect(error.message).toMatch(message);
    expect(error.message).toContain('input "777"');
    expect(error.input).toBe("777");
    expect(await box.ask(["a"])).toEqual(["a"]);
  });

  test("a crash that does not recur costs nothing", async () => {
    const mark = fresh("");
    const box = await openFunction(
      failingAt(`if (!fs.existsSync("${mark}")) fs.writeFileSync("${mark}", "x\\n"), process.exit(1)`),
    );
    expect(await box.ask(numerals(1000))).toEqual(numerals(1000));
    expect(linesOf(mark)).toEqual(["x"]);
  });

  test("the timeout is for one query, and does not run while the caller is busy", async () => {
    const box = await openFunction("(s) => new Promise((done) => setTimeout(done, 50, s))", { timeoutSeconds: 0.5 });
    const answers = box.ask(numerals(30));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 700);
    expect(await answers).toEqual(numerals(30));
  });

  test("an exception may mean no output, but an outage never does", async () => {
    const options = { exceptionsAsNoOutput: true, timeoutSeconds: 0.5 };
    expect(await (await openFunction(failingAt("throw Error()"), options)).ask(["777", "a"])).toEqual([null, "a"]);
    const offline = failingAt("throw new TypeError('fetch failed', { cause: { code: 'ECONNREFUSED' } })");
    await expect((await openFunction(offline, options)).ask(["777"])).rejects.toThrow(/"777".*fetch failed/);
  });

  test("an abort rejects as an interrupt, even while the module loads", async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal };
    const box = await openFunction("() => { for (;;); }", options);
    const pending = [box.ask(["a"]), open(moduleTarget(write("for (;;);", path.join(folder, "loop.mjs"))), options)];
    controller.abort("stop");
    const reasons = (await Promise.allSettled([...pending, box.ask(["b"])])).map((result) => result.reason);
    expect(reasons).toMatchObject(Array(3).fill({ name: "LimitError", limit: "interrupt", cause: "stop" }));
  });

  test.each([{ jobs: 0 }, { jobs: 1.5 }, { votes: 2 }, { votes: -1 }, { timeoutSeconds: NaN }, { recheckRate: 2 }])(
    "refuses the options %j",
    (options) => expect(openFunction("(s) => s", options)).rejects.toThrow(/must be/),
  );
});
