import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { sandbox } from "./run-cli.js";

const { at, folder, run, write } = sandbox();
const diff = (...args) => {
  const { status, stdout } = run(["diff", ...args, "--json", "--tests", "1000"]);
  return { status, ...JSON.parse(stdout) };
};
write("upper.mjs", 'export const alphabet = "ab"; export default (s) => s.toUpperCase();');
write("ascii.mjs", 'export const alphabet = "aé"; export default (s) => s.replace(/[a-z]/g, (c) => c.toUpperCase());');
write("any.mjs", "export default (s) => s.toUpperCase();");
write("reverse.mjs", 'export const alphabet = "ab"; export default (s) => [...s].reverse().join("");');
beforeAll(() => run(["learn", "upper.mjs", "-o", "upper.json", "--tests", "100"]));

test("black boxes are compared over both their alphabets", () => {
  expect(diff("upper.mjs", "ascii.mjs")).toMatchObject({
    status: 1,
    same: false,
    differences: [{ input: "é", left: ["É"], right: ["é"] }],
  });
  expect(run(["diff", "upper.mjs", "ascii.mjs", "--tests", "1000"]).stdout).toContain(
    '"é"\n  upper.mjs: "É"\n  ascii.mjs: "é"\n',
  );
});

test("sameness is proved for models, and only tested for a black box, which takes the model's alphabet if it names none", () => {
  write("upper.att", "0\t0\ta\tA\n0\n");
  expect(diff("upper.att", "upper.att")).toMatchObject({ status: 0, same: true, verdict: "proved", differences: [] });
  expect(diff("upper.json", "any.mjs")).toMatchObject({ status: 0, same: true, verdict: "tested" });
});

test("a model is compared with a program", () => {
  write("echo.mjs", "process.stdin.pipe(process.stdout);");
  const { status, differences } = diff("upper.json", "--exec", "node echo.mjs");
  expect([status, differences[0]]).toMatchObject([1, { input: "a", left: ["A"], right: ["a"] }]);
});

test("giving up is not sameness", () => {
  expect(diff("reverse.mjs", "reverse.mjs", "--max-states", "4")).toMatchObject({
    status: 3,
    same: null,
    verdict: "gave-up",
  });
});

test("one argument is too few", () => {
  expect(run(["diff", "upper.json"])).toMatchObject({ status: 2, stderr: expect.stringContaining("name two things") });
});

test("a black box that names all of ASCII is not narrowed to the other side's alphabet", () => {
  const ascii = `${String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 32 + i))}\t\n\r`;
  write("wide.mjs", `export const alphabet = ${JSON.stringify(ascii)}; export default (s) => s.toUpperCase();`);
  expect(diff("upper.json", "wide.mjs")).toMatchObject({ status: 1, same: false });
  expect(diff("upper.json", "any.mjs", "--alphabet", ascii)).toMatchObject({ status: 1, same: false });
});

test("examples are held against the alphabet of both sides", () => {
  write("samples.mjs", 'export const examples = ["xyz"]; export default (s) => s.toUpperCase();');
  expect(diff("upper.json", "samples.mjs")).toMatchObject({ status: 0, same: true });
  write("examples.txt", "bé\n");
  expect(diff("upper.mjs", "ascii.mjs", "--examples", "examples.txt").status).toBe(1);
});

test("the report shows what differs, however long and many the outputs are", () => {
  const outputs = (last) => [..."abcdefg", last].map((end) => "x".repeat(300) + end);
  for (const last of "yz") write(`${last}.mjs`, `export default () => ${JSON.stringify(outputs(last))};`);
  const { stdout } = run(["diff", "y.mjs", "z.mjs", "--alphabet", "a", "--tests", "20"]);
  expect(stdout).toMatch(/y\.mjs: "x+y", .*, and more\n {2}z\.mjs: "x+z", /);
});

test.each([
  [["upper.json", "upper.json", "--tokens", "tokens.txt"], "--tokens is for a black box"],
  [["x".repeat(300), "upper.mjs"], "cannot find the module"],
])("diff %j is refused", (args, cause) => {
  expect(run(["diff", ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

test("an exception is an answer, and --no-learning ends with status 0", () => {
  write("strict.mjs", 'export default (s) => { if (s.includes("ü") || !s) throw new Error("no"); return s; };');
  write("lax.mjs", 'export default (s) => { if (!s) throw new TypeError("empty"); return s; };');
  expect(diff("strict.mjs", "lax.mjs").differences).toMatchObject([
    { input: "ü", left: { error: "Error: no" }, right: ["ü"] },
  ]);
  expect(diff("lax.mjs", "lax.mjs", "--no-learning")).toMatchObject({
    status: 0,
    verdict: "tested",
    learned: [null, null],
  });
});

test("a verdict lists the branches that no input reached", () => {
  write("locked.mjs", "export default (s) => {\n  if (Date.now() < 0) {\n    return s + s;\n  }\n  return s;\n};");
  const { searched } = diff("locked.mjs", "locked.mjs", "--no-learning");
  expect(searched.code[0].unreached).toEqual([{ file: fs.realpathSync(at("locked.mjs")), line: 3 }]);
  expect(run(["diff", "locked.mjs", "locked.mjs", "--tests", "500"]).stdout).toContain("Never reached: locked.mjs:3.");
  const blind = run(["diff", "any.mjs", "--filter", "cat", "--alphabet", "1", "--tests", "10", "--no-learning"]);
  expect(blind.stdout).toContain("the black box: The code was not watched");
});

describe("npm:", () => {
  function pack(version, body) {
    fs.mkdirSync(at(`${version}/package`), { recursive: true });
    const scripts = { install: `touch ${at("ran")}`, prepare: `touch ${at("ran")}` };
    write(`${version}/package/package.json`, JSON.stringify({ name: "dashes", version, scripts }));
    write(`${version}/package/index.js`, `exports.slug = (s) => ${body};`);
    execFileSync("tar", ["czf", `dashes-${version}.tgz`, "-C", version, "package"], { cwd: folder });
  }
  const env = { ...process.env, XDG_CACHE_HOME: at("cache"), npm_config_offline: "true" };

  test("compares two releases, runs no install script, and fetches each once", () => {
    pack("1.0.0", 's.replace(/ /g, "-")');
    pack("1.0.1", 's.replace(/ +/g, "-")');
    const args = ["diff", "npm:dashes-1.0.0.tgz#slug", "npm:./dashes-1.0.1.tgz#slug", "--json"];
    const [first, second] = [run(args, "", env), run(args, "", env)];
    expect(JSON.parse(first.stdout).differences).toMatchObject([{ input: "  ", left: ["--"], right: ["-"] }]);
    expect([first.stderr.includes("fetching"), second.stderr, second.stdout]).toEqual([true, "", first.stdout]);
    expect(fs.existsSync(at("ran"))).toBe(false);
  });

  test.each([
    ["npm:missing.tgz", "not a file"],
    ["npm:github:someone/something", "after npm: comes a package"],
    ["npm:broken.tgz", "npm could not fetch"],
  ])("refuses %s", (spec, cause) => {
    write("broken.tgz", "not a tarball");
    expect(run(["diff", spec, "any.mjs"], "", env)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
  });
});
