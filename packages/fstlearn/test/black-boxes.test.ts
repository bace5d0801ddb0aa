import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { json } from "node:stream/consumers";
import { boxSandbox, until } from "./run-boxes.js";

const { at, write, read, run, start, learn, lines, module } = boxSandbox();

const outputs = (model, ...inputs) =>
  run(["apply", model, "--json"], inputs.map((input) => JSON.stringify(input)).join("\n"))
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));

const clean = { status: 0, stderr: "", survivors: [] };
const oneMessage = (status, pattern) => ({
  status,
  stderr: expect.stringMatching(new RegExp(`^fstlearn: [^\\n]*${pattern.source}[^\\n]*\\n$`)),
  survivors: [],
});

describe("teachers", () => {
  test("the Python example", async () => {
    const command = `python3 "${path.resolve("packages/fstlearn/examples/plural.py")}"`;
    expect(await learn("--exec", command, "--alphabet", "chos", "-o", "plural.json")).toMatchObject(clean);
    expect(outputs("plural.json", "", "coch", "so", "oh")).toEqual([[], ["coches"], ["sos", "soes"], ["ohs"]]);
  });

  test("a filter, with several jobs", async () => {
    const args = ["--filter", "sed s/ab/X/g", "--filter-newline", "--alphabet", "ab", "-j", "2", "-o", "sed.json"];
    expect(await learn(...args)).toMatchObject(clean);
    expect(outputs("sed.json", "aabba")).toEqual([["aXba"]]);
  });

  test("a module, with the same model for any number of jobs", async () => {
    const box = module();
    for (const jobs of ["1", "12"]) expect(await learn(box, "-j", jobs, "-o", `${jobs}.json`)).toMatchObject(clean);
    expect(read("12.json")).toBe(read("1.json"));
  });

  test("an HTTP endpoint, and then its outage", async () => {
    const server = http.createServer(async (request, response) =>
      response.end(JSON.stringify(`<${await json(request)}>`)),
    );
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    const args = [
      "--url",
      `http://me:secret@127.0.0.1:${server.address().port}/`,
      "--alphabet",
      "ab",
      "-o",
      "http.json",
    ];
    const result = await learn(...args).finally(() => server.close());
    expect(result).toMatchObject(clean);

    const outage = await learn(...args, "--exceptions-as-no-output", "--journal", "http.jsonl");
    expect(outage).toMatchObject(oneMessage(2, /input .* could not be reached: ECONNREFUSED/));
    expect(lines("http.jsonl")).toHaveLength(1);
    expect(outage.stderr + read("http.jsonl") + read("http.json")).not.toContain("secret");
    expect(outputs("http.json", "ab")).toEqual([["<ab>"]]);
  });

  test("an installed package that has only ES exports", async () => {
    fs.mkdirSync(at("node_modules/shout"), { recursive: true });
    write("node_modules/shout/package.json", '{ "exports": { "import": "./main.mjs" } }');
    write("node_modules/shout/main.mjs", "export const loud = (s) => s.toUpperCase()");
    expect(await learn("shout#loud", "-o", "loud.json")).toMatchObject(clean);
    expect(outputs("loud.json", "a~\tz\n")).toEqual([["A~\tZ\n"]]);
  });

  test("tokens and examples from files, as Windows saves them", async () => {
    write("tokens.txt", "\ufeffopen file\r\n\r\nclose \r\n");
    write("examples.txt", "\ufeffclose,open file\r\n\r\n");
    write("count.mjs", "export default (s) => s.split(',').filter(Boolean).map((token) => token[0]).join('')");
    const result = await learn("count.mjs", "--tokens", "tokens.txt", "--separator", ",", "--examples", "examples.txt");
    expect(result).toMatchObject({ ...clean, stdout: expect.stringContaining('"close,open file" → "co"') });
  });

  test.each([
    [[], /name a black box/],
    [["a.mjs", "--exec", "cat"], /not a module and --exec/],
    [["missing.mjs"], /cannot find the module "missing.mjs"/],
    [["--exec", "cat", "--alphabet", ""], /the alphabet is empty/],
    [["--exec", "cat", "--filter-newline"], /--filter-newline needs --filter/],
    [["--exec", "cat", "--alphabet", "a", "--examples", "foreign.json"], /"foreign.json": the symbol "b" in "ab"/],
    [["--exec", "cat", "--journal", "same.json", "-o", "same.json"], /would replace the journal/],
  ])("refuses %j", async (args, message) => {
    write("foreign.json", '["a", "ab"]');
    expect(await learn(...args)).toMatchObject(oneMessage(2, message));
  });
});

describe("faults", () => {
  const shell = (fault) => `while read -r s; do if [ "$s" = '"ba"' ]; then ${fault}; fi; echo "$s"; done`;

  test.each([
    ["a synchronous loop", () => [module("if (s === 'ba') for (;;);")]],
    ["a process that hangs", () => ["--exec", shell("sleep 100"), "--alphabet", "ab"]],
  ])("%s times out", async (_, target) => {
    const result = await learn(...target(), "--query-timeout", "0.5");
    expect(result).toMatchObject({ status: 3, survivors: [] });
    expect(result.stdout + result.stderr).toMatch(/input "ba", the black box timed out.*--query-timeout/);
  });

  test("a crash is retried, and changes nothing in the model", async () => {
    const crashing = module(
      "if (s === 'ba' && !fs.existsSync('crashed')) fs.writeFileSync('crashed', ''), process.exit(1)",
    );
    expect(await learn(crashing, "--no-hints", "-o", "crashed.json")).toMatchObject(clean);
    expect(await learn(module(), "--no-hints", "-o", "calm.json")).toMatchObject(clean);
    expect(fs.existsSync(at("crashed"))).toBe(true);
    expect(read("crashed.json")).toBe(read("calm.json"));
  });

  test("a crash that recurs is named, and leaves the old output alone", async () => {
    write("old.json", "old");
    write("crash.sh", shell("echo oops >&2; exit 7"));
    const result = await learn("--exec", "sh crash.sh", "--alphabet", "ab", "-o", "old.json", "--force");
    expect(result).toMatchObject(
      oneMessage(2, /input "ba", the black box crashed with exit status 7, after printing "oops"/),
    );
    expect(read("old.json")).toBe("old");
  });

  test("an exception is named, or means no output", async () => {
    const throwing = module("if (s === 'ba') throw new Error('no')");
    expect(await learn(throwing)).toMatchObject(oneMessage(2, /input "ba".*"Error: no".*--exceptions-as-no-output/));
    expect(await learn(throwing, "--exceptions-as-no-output", "-o", "partial.json")).toMatchObject(clean);
    expect(outputs("partial.json", "ba", "bab")).toEqual([[], ["bX"]]);
  });

  test("an answer of the wrong type is named", async () => {
    expect(await learn(module("if (s === 'ba') return NaN"))).toMatchObject(oneMessage(2, /input "ba".*a number/));
  });

  test("an inconsistent answer is shown, and outvoted", async () => {
    const flaky = module("if (s === 'baab' && !globalThis.lied) return (globalThis.lied = 'noise')");
    expect(await learn(flaky)).toMatchObject(oneMessage(2, /input "baab" it gave "noise", then "baX"; --votes 3/));
    expect(await learn(flaky, "--votes", "3", "-o", "voted.json")).toMatchObject(clean);
    expect(outputs("voted.json", "baab")).toEqual([["baX"]]);
  });

  test("prints do not corrupt --json", async () => {
    const chatty = module("console.log('chat'); fs.writeSync(1, 'raw')");
    const [quiet, shown] = [await learn(chatty, "--json"), await learn(chatty, "--json", "--show-prints")];
    expect(quiet).toMatchObject(clean);
    expect(shown).toMatchObject({ status: 0, stderr: expect.stringContaining("chat\nraw"), survivors: [] });
    expect([quiet, shown].map(({ stdout }) => JSON.parse(stdout).verdict)).toEqual(["tested", "tested"]);
  });
});

describe("interruptions", () => {
  const stuck = {
    module: () => [module("fs.writeFileSync('stuck', ''); for (;;);")],
    process: () => ["--exec", "read -r s; sleep 100 & touch stuck; wait"],
    filter: () => ["--filter", "cat; touch stuck; sleep 100"],
  };
  async function startStuck(kind) {
    fs.rmSync(at("stuck"), { force: true });
    const running = start(["learn", ...stuck[kind](), "--query-timeout", "100"]);
    await until(() => fs.existsSync(at("stuck")));
    expect(running.survivors().length).toBeGreaterThan(1);
    return running;
  }

  test.each(Object.keys(stuck))("Ctrl-C ends a stuck %s, and is no crash", async (kind) => {
    const running = await startStuck(kind);
    running.signal("SIGINT");
    const result = await running.done;
    expect(result).toMatchObject({ status: 3, survivors: [] });
    expect(result.stdout + result.stderr).toMatch(/interrupted/i);
  });

  test.each(Object.keys(stuck))("kill -9 ends a stuck %s too", async (kind) => {
    const running = await startStuck(kind);
    running.signal("SIGKILL");
    await until(() => running.survivors().length === 0);
  });

  test("a run that is killed again and again loses only what was in flight, and leaves no lock", async () => {
    const logging = module("fs.appendFileSync('asked.log', s + '\\n'); await new Promise((go) => setTimeout(go, 1))");
    const args = ["learn", logging, "--tests", "1000", "--jobs", "2", "--recheck", "0"];
    await start([...args, "-o", "undisturbed.json"]).done;
    const needed = lines("asked.log").length;
    fs.rmSync(at("asked.log"));

    const resume = [...args, "--journal", "run.jsonl", "-o", "resumed.json"];
    const moments = [0.001, 0.02, 0.1, 0.3, 0.5];
    for (const moment of moments) {
      const running = start(resume);
      const before = lines("run.jsonl").length;
      await until(() => lines("run.jsonl").length > Math.max(before, moment * needed));
      running.signal("SIGKILL");
      await until(() => running.survivors().length === 0);
    }
    expect(await start(resume).done).toMatchObject(clean);
    expect(read("resumed.json")).toBe(read("undisturbed.json"));
    // The samples are not recorded, so the journal shows what else was asked.
    const recorded = lines("run.jsonl");
    expect(recorded.length - 1).toBeLessThanOrEqual(needed + 2 * moments.length);

    expect(await start(resume).done).toMatchObject(clean);
    expect(lines("run.jsonl")).toEqual(recorded);
    const other = module("if (s === 'ba') return ''");
    expect(await learn(other, "--journal", "run.jsonl")).toMatchObject(oneMessage(2, /from a different black box/));
  });
});

test("Ctrl-C while a module loads is one message", async () => {
  write("loading.mjs", 'import fs from "node:fs"; fs.writeFileSync("loading", ""); await new Promise(() => {});');
  const running = start(["learn", "loading.mjs"]);
  await until(() => fs.existsSync(at("loading")));
  running.signal("SIGINT");
  expect(await running.done).toMatchObject(oneMessage(3, /interrupted/));
});

test("a header can come from the environment", async () => {
  const server = http.createServer(async (request, response) =>
    response.end(JSON.stringify((await json(request)) + request.headers["x-path"].length)),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const args = ["--url", `http://127.0.0.1:${server.address().port}/`, "--alphabet", "a", "-o", "header.json"];
  expect(await learn(...args, "--header-from-env", "X-Path=PATH").finally(() => server.close())).toMatchObject(clean);
  expect(outputs("header.json", "a")).toEqual([[`a${process.env.PATH.length}`]]);
  expect(await learn(...args, "--header-from-env", "X-Path=UNSET_")).toMatchObject(oneMessage(2, /is not set/));
});

test.each([
  ["a file inside a package", "inner/lib/shout"],
  ["a package that only require can load", "only-required"],
])("%s is found as Node finds it", async (_, spec) => {
  for (const name of ["inner/lib", "only-required"]) fs.mkdirSync(at(`node_modules/${name}`), { recursive: true });
  write("node_modules/inner/package.json", "{}");
  write("node_modules/only-required/package.json", '{ "exports": { "require": "./shout.js" } }');
  for (const name of ["inner/lib", "only-required"])
    write(`node_modules/${name}/shout.js`, 'module.exports = (s) => s + "!"');
  expect(await learn(spec, "--alphabet", "a")).toMatchObject(clean);
});

test("TypeScript that Node cannot run gets advice", async () => {
  write("typed.ts", "enum E { A } export default (s: string) => s + E.A;");
  expect(await learn("typed.ts")).toMatchObject(oneMessage(2, /compile TypeScript first/));
});

test.each([
  ["EADDRNOTAVAIL", 'Object.assign(new Error("connect failed"), { code: "EADDRNOTAVAIL" })'],
  [
    "a socket's time-out",
    'Object.assign(new Error("Socket connection gave up"), { code: "ERR_SOCKET_CONNECTION_TIMEOUT" })',
  ],
])("%s never counts as no output", async (_, error) => {
  const result = await learn(module(`throw ${error}`), "--exceptions-as-no-output", "--no-hints");
  expect(result).toMatchObject(oneMessage(2, /failed with/));
});

test.each([
  ["an environment variable", "process.env.TEST_MARK"],
  ["a file that it reads", 'fs.readFileSync("suffix.txt")'],
])("a journal is not believed after a change of %s", async (name, suffix) => {
  const args = [module(`s += ${suffix}`), "--journal", `${name}.jsonl`];
  write("suffix.txt", "old");
  expect(await learn(...args)).toMatchObject(clean);
  write("suffix.txt", "new");
  expect(await learn(...args)).toMatchObject(oneMessage(2, /from a different black box/));
});
