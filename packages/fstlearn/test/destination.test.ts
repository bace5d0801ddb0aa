import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { cliPath, sandbox } from "./run-cli.js";

const { folder, at, read, write, run } = sandbox();
const words = (line, ...more) => run([...line.split(" "), ...more]);
const shell = (line) =>
  spawnSync("bash", ["-c", `fstlearn() { "$0" "${cliPath}" "$@"; }; ${line}`, process.execPath], {
    cwd: folder,
    encoding: "utf8",
  });
const done = { status: 0, stderr: "" };
const LEARN = "learn --alphabet ab --tests 50";
const DOOR = 'digraph { __start0 -> s0; s0 -> s0 [label="knock/wait"] }';

function expectKept(file, message, line, ...more) {
  const before = read(file);
  expect(words(line, ...more)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect(read(file)).toBe(before);
}

beforeAll(() => {
  write("b.att", "0\t0\ta\tb\n0\n");
  write("c.att", "0\t0\ta\tc\n0\n");
  write("loud.mjs", 'import fs from "node:fs"; fs.writeFileSync("started", ""); export default (s) => s;');
  words("export b.att --to json -o b.json");
});

describe("a file that fstlearn did not write", () => {
  const model = { format: "fstlearn-model", version: 1, ring: "rationals", alphabet: { characters: "a" }, states: 0 };
  test.each([
    ["mine.mjs", "export default (s) => s;\n", "export b.att --to js"],
    ["door.dot", DOOR, "draw b.att"],
    ["gate.dot", DOOR, "export b.att --to mealy"],
    ["logo.svg", "<svg></svg>\n", "draw b.att"],
    ["run.jsonl", '{"format":"fstlearn-journal","version":1}\n["a","b"]\n', "minimize b.att"],
    ["settings.json", '// about "fstlearn-model"\n{ "a": 1 }\n', "sum b.att c.att"],
    ["typed.json", JSON.stringify({ ...model, initial: [], final: [], arcs: [] }), "determinize b.att"],
    ["grammar.att", "0\t0\tx\ty\n0\n", "export b.att --to foma"],
    ["letters.syms", "<eps>\t0\na\t1\n", "export b.att --to json"],
  ])("%s is replaced only with --force", (file, content, command) => {
    write(file, content);
    expectKept(file, "--force", `${command} -o ${file}`);
    expect(words(`${command} -o ${file} --force`)).toMatchObject(done);
    expect(read(file)).not.toBe(content);
  });

  test("is refused before the black box starts", () => {
    write("notes", "mine");
    expectKept("notes", "--force", `${LEARN} loud.mjs -o notes`);
    expect(fs.existsSync(at("started"))).toBe(false);
  });

  test("is kept if it appears during the work, and so is the result", () => {
    write("late.mjs", 'import fs from "node:fs"; fs.writeFileSync("late.json", "mine"); export default (s) => s;');
    const { status, stderr } = words(`${LEARN} late.mjs -o late.json`);
    expect([status, stderr, read("late.json")]).toEqual([2, expect.stringContaining('"late.new.json"'), "mine"]);
    expect(words("apply late.new.json ab").stdout).toBe("ab\tab\n\n");
  });

  test("a dangling link stays a link", () => {
    fs.symlinkSync("missing.json", at("dangling.json"));
    expect(words("minimize b.att -o dangling.json")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--force"),
    });
    expect(words("minimize b.att -o dangling.json --force")).toMatchObject(done);
    expect([fs.readlinkSync(at("dangling.json")), read("missing.json")]).toEqual(["missing.json", expect.any(String)]);
  });
});

describe("a file that fstlearn wrote", () => {
  test.each([
    ["own.mjs", "export --to js"],
    ["own.dot", "export --to mealy"],
    ["own.gv", "draw"],
    ["own.svg", "draw"],
    ["own.att", "export --to hfst"],
    ["own.json", "minimize"],
  ])("%s is replaced, with any line ends, until it is edited", (file, command) => {
    words(`${command} b.att -o ${file}`);
    write(file, read(file).replaceAll("\n", "\r\n"));
    expect(words(`${command} c.att -o ${file}`)).toMatchObject(done);
    write(file, read(file).replace(/\n(?=.*\n.*\n$|0\t)/, " \n"));
    expectKept(file, "--force", `${command} b.att -o ${file}`);
  });

  test("is not replaced by another kind", () => {
    words("export b.att --to mealy -o kind.dot");
    expectKept("kind.dot", "is not a drawing", "draw b.att -o kind.dot");
  });

  test.each([
    ["first.dot", "export --to mealy"],
    ["first.gv", "draw"],
    ["first.svg", "draw"],
  ])("%s is replaced without its checksum, as the first release wrote it", (file, command) => {
    words(`${command} b.att -o ${file}`);
    write(file, read(file).replace(/.*checksum.*\n$/, ""));
    expect(words(`${command} c.att -o ${file}`)).toMatchObject(done);
  });

  test("AT&T text without a receipt is replaced by the same text", () => {
    words("export b.att --to openfst -o first.att");
    fs.rmSync(at(".first.att.fstlearn"));
    expect(words("export b.att --to openfst -o first.att")).toMatchObject(done);
  });
});

describe("an input is never replaced", () => {
  beforeAll(() => {
    fs.symlinkSync("b.json", at("soft.json"));
    fs.linkSync(at("b.json"), at("hard.json"));
    write("my box", "export const f = (s) => s;");
    write("t.att", "0 0 a a\n0\n");
    write("t.att.syms", "<eps> 0\na 1\n");
  });

  test.each([
    ["b.json", ["minimize", "b.json"]],
    ["soft.json", ["sum", "c.att", "b.json"]],
    ["hard.json", ["export", "b.json", "--to", "json"]],
    ["b.json", ["learn", "soft.json"]],
    ["t.att.syms", ["export", "t.att", "--to", "foma"]],
    ["my box", ["learn", "my box#f"]],
    ["my box", ["learn", "--exec", "sh ./my\\ box"]],
    ["b.json", ["learn", "--filter", "sh -c 'tool --rules=b.json'"]],
    ["b.json", ["learn", "loud.mjs", "--examples", "hard.json"]],
  ])("%s by %j", (file, args) => expectKept(file, "that this command reads", ...args, "--force", "-o", file));

  test("nor a journal that is yet to be made", () => {
    fs.symlinkSync(".", at("here"));
    expect(words(`${LEARN} loud.mjs --journal here/next -o next`).stderr).toContain("would replace the journal");
  });
});

describe("symbol tables", () => {
  test("of an earlier export go with it", () => {
    words("export b.att --to openfst -o m.att");
    expect(words("export c.att --to foma -o m.att")).toMatchObject(done);
    expect(fs.existsSync(at("m.att.syms"))).toBe(false);
  });

  test.each([
    ["foma", ".syms"],
    ["hfst", ".osyms"],
    ["openfst", ".isyms"],
  ])("of someone else's do not change how an export for %s is read (%s)", (dialect, ending) => {
    write(`${dialect}.att${ending}`, "a 0\nb 0\n");
    expect(words(`export b.att --to ${dialect} -o ${dialect}.att`)).toMatchObject(done);
    expect(words(`apply ${dialect}.att aa`).stdout).toBe("aa\tbb\n\n");
    expect(read(`${dialect}.att${ending}`)).toBe("a 0\nb 0\n");
  });

  test("of someone else's are not replaced, and then nothing is written", () => {
    write("n.att.syms", "<eps> 0\nz 1\n");
    expectKept("n.att.syms", "--force", "export b.att --to openfst -o n.att");
    expect(fs.existsSync(at("n.att"))).toBe(false);
  });
});

test("devices, pipes and empty files are written to", () => {
  execFileSync("mkfifo", [at("pipe")]);
  write("empty", "");
  expect(words("minimize b.att -o /dev/null")).toMatchObject(done);
  expect(words("minimize b.att -o empty")).toMatchObject(done);
  expect(shell("fstlearn export b.att --to foma -o /dev/stdout | cat").stdout).toBe(read("b.att"));
  expect(shell("cat pipe & fstlearn export b.att --to foma -o pipe; wait").stdout).toBe(read("b.att"));
  expect(fs.existsSync(at(".pipe.fstlearn"))).toBe(false);
});
