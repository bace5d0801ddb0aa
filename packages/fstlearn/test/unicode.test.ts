import { sandbox } from "./run-cli.js";

const { read, run, write } = sandbox();
const words = (line) => run(line.split(" "));
const json = (line) => JSON.parse(words(`${line} --json`).stdout);
const applied = (model, input) => JSON.parse(run(["apply", model, "--json"], `${JSON.stringify(input)}\n`).stdout);

function learned(name, body, options = "") {
  write(`${name}.mjs`, `export default (s) => ${body};`);
  return json(`learn ${name}.mjs -o ${name}.json --tests 2000${options}`);
}

beforeAll(() => void learned("uri", "encodeURIComponent(s)"));

test("a model for all text is small, and says so", () => {
  expect(read("uri.json").length).toBeLessThan(20_000);
  expect(applied("uri.json", "a é中😀")).toEqual(["a%20%C3%A9%E4%B8%AD%F0%9F%98%80"]);
  expect(words("info uri.json").stdout).toMatch(/input +all of Unicode, as \d letters/);
});

test("two models are compared on all text, and a difference on one character is found", () => {
  learned(
    "bytes",
    `Array.from(s, (c) => /[\\w.!~*'()-]/.test(c) ? c : Buffer.from(c).toString("hex").toUpperCase().replace(/../g, "%$&")).join("")`,
  );
  expect(json("diff uri.json bytes.json")).toMatchObject({ same: true });
  learned("planted", 'encodeURIComponent(s.replaceAll("\\u{2A6D6}", "?"))');
  expect(json("diff uri.json planted.json").differences[0].input).toBe("\u{2a6d6}");
});

test("a claim is checked on characters that no test of ASCII would hold", () => {
  learned("k", 's.replace(/[kK]/g, "").toLowerCase()');
  expect(json("check k.json --never k")).toMatchObject({ holds: false, input: "\u212a" });
});

test("an escaper is shown to be injective on all text", () => {
  expect(json("check uri.json --injective").holds).toBe(true);
});

test("models compose, and the result exports as a module that equals it", () => {
  learned("upper", "s.toUpperCase()");
  words("compose upper.json uri.json -o both.json");
  const text = "straße ǆ ﬁ ΐ 𐐨 中";
  expect(applied("both.json", text)).toEqual([encodeURIComponent(text.toUpperCase())]);
  words("export both.json --to js -o both.mjs");
  expect(json("diff both.mjs both.json --no-learning --tests 3000").same).toBe(true);
});

test("--characters narrows learning to a class", () => {
  expect(learned("greek", "s.toUpperCase()", " --characters [α-ω]").alphabet).toHaveLength(25);
  expect(words("learn greek.mjs --characters [α-ω] --alphabet ab").stderr).toContain("--characters goes with neither");
});

test("a character that crashes the black box is set aside, and refused by name", () => {
  const report = learned("crash", '(s.includes("\\u2028") ? process.exit(1) : s.toUpperCase())', " --no-hints");
  expect(report.setAside).toEqual([{ characters: "2028", reason: "failure" }]);
  expect(json("info crash.json").setAside).toBe("2028");
  expect(run(["apply", "crash.json", "a\u2028"]).stderr).toMatch(/U\+2028.*learning set it aside/);
});

test("identity arcs cover all characters in proofs", () => {
  const same = "@_IDENTITY_SYMBOL_@";
  write("lower.att", `0\t0\t${same}\t${same}\n0\t0\tA\ta\n0\t0\ta\ta\n0\n`);
  expect(json("check lower.att --never \\p{Script=Cyrillic}").holds).toBe(false);
  expect(json("check lower.att --never A").holds).toBe(true);
  words("export lower.att --to foma -o again.att");
  expect(read("again.att")).toContain(same);
});

test("beside a symbol of several letters, identity arcs give only true witnesses", () => {
  const rest = "0\t0\th\t@0@\n0\t0\t@_IDENTITY_SYMBOL_@\t@_IDENTITY_SYMBOL_@\n0\n";
  write("h.att", rest);
  write("ch.att", `0\t0\tch\tch\n${rest}`);
  expect(json("diff h.att ch.att").differences.map(({ input }) => input)).toEqual(["ch"]);
});
