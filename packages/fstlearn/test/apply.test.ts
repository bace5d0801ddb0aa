import { execFileSync } from "node:child_process";
import { integers } from "@fstlearn/algebra";
import { Automaton, createLookup, Transducer } from "@fstlearn/automata";
import { writeModel } from "@fstlearn/formats/model";
import { multisets } from "@fstlearn/multiset";
import { Alphabet } from "@fstlearn/words";
import { outputsByPaths, randomTransducer, wordsUpTo } from "../../automata/test/machines.js";
import { cancelling, machine } from "../../automata/test/running-machines.js";
import { readBlocks } from "../src/cli/apply/input.js";
import { cliPath, sandbox } from "./run-cli.js";

const { run, write, folder } = sandbox();
const optional = machine(
  "abé\r",
  [0],
  [
    [0, "a", '"x" + ""', 0],
    [0, "é", '"😀"', 0],
    [0, "\r", '"R"', 0],
  ],
  [0],
);
write("optional.json", writeModel(optional));
write("cancelling.json", writeModel(cancelling));

const printed = (input, outputs) =>
  `${(outputs.length ? outputs : ["+?"]).map((output) => `${input}\t${output}\n`).join("")}\n`;
const shortestFirst = (outputs) => outputs.toSorted((a, b) => a.length - b.length);

test("arguments and lines print as flookup does, however the lines were saved", () => {
  const stdout = "aé\t😀\naé\tx😀\n\n\t\n\nb\t+?\n\n";
  expect(run(["apply", "optional.json", "aé", "", "b"])).toMatchObject({ status: 0, stdout });
  for (const input of ["aé\n\nb\n", "\ufeffaé\r\n\r\nb", "aé\r\rb\r"]) {
    expect(run(["apply", "optional.json"], input)).toMatchObject({ status: 0, stdout, stderr: "" });
  }
});

test("blocks do not depend on where the chunks end", async () => {
  const bytes = Buffer.from("\ufeffa\r\n\r\né\n\ufeff\rz");
  for (let size = 1; size <= bytes.length; size++) {
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
      bytes.subarray(i * size, i * size + size),
    );
    let text = "";
    for await (const block of readBlocks(chunks)) text += block.toString();
    expect(text).toBe("a\n\né\n\ufeff\nz\n");
  }
});

test("the path from bytes to bytes agrees with walking every path", () => {
  let answered = 0;
  for (let seed = 0; seed < 100; seed++) {
    const options = { states: 1 + (seed % 6), letters: "aé😀", outputs: "xя😀", arcsPerLetter: seed % 3 ? 1.2 : 0 };
    const transducer = randomTransducer(seed, options);
    const lookup = createLookup(transducer, 1000);
    for (const word of wordsUpTo("aé😀", 4)) {
      const result = lookup(Buffer.from(`${word}\n???\n`), 0);
      if (!result) continue;
      answered++;
      expect(Buffer.from(result.printed).toString()).toBe(
        printed(word, shortestFirst(outputsByPaths(transducer, word))),
      );
    }
  }
  expect(answered).toBeGreaterThan(9000);
});

test("short, long and very ambiguous lines keep their order in one stream", () => {
  const words = [
    "éa",
    "é".repeat(3999),
    `a${"é".repeat(4000)}`,
    "a".repeat(8),
    "a".repeat(9),
    "é".repeat(70_000),
    "ab",
  ];
  const inputs = Array.from({ length: 30 }, () => words).flat();
  const expected = inputs.map((word) => printed(word, optional.apply(word))).join("");
  expect(run(["apply", "optional.json"], inputs.join("\n")).stdout === expected).toBe(true);
});

test("--json reads a string a line, and skips blank lines", () => {
  expect(run(["apply", "optional.json", "--json"], '\ufeff"a\\r"\r\n\n"b"\n""').stdout).toBe('["R","xR"]\n[]\n[""]\n');
});

test.each([
  [[], "é\né\naQ\né\n", 'line 3: the symbol "Q" in "aQ" is not in the alphabet', "é\t😀\n\né\t😀\n\n"],
  [[], Buffer.from("b\n\xe9\n", "latin1"), "line 2: standard input is not UTF-8 text", "b\t+?\n\n"],
  [["--json"], '"b"\n["a"]\n', 'line 2: "[\\"a\\"]" is not a JSON string', "[]\n"],
  [["--max-outputs", "0"], "", "whole number above 0", ""],
])("bad input is status 2, after the answers so far: %j %j", (options, input, message, stdout) => {
  const result = run(["apply", "optional.json", ...options], input);
  expect(result).toMatchObject({ status: 2, stdout, stderr: expect.stringContaining(message) });
});

test("too many outputs are refused, counted or streamed, but never cut", () => {
  const input = "a".repeat(60);
  const refusal = { status: 3, stdout: "", stderr: expect.stringMatching(/line 1: .* more than 3 outputs; --count/) };
  expect(run(["apply", "optional.json", "--max-outputs", "3"], "aa\nb\nb\n")).toMatchObject(refusal);
  expect(run(["apply", "optional.json", input])).toMatchObject({ status: 3, stdout: "" });
  expect(run(["apply", "cancelling.json", "--count", input, `${input}b`]).stdout).toBe(
    `${input}\t${2n ** 60n}\n${input}b\t1\n`,
  );
  const script = '"$0" "$1" apply cancelling.json --all "$2" | head -n 2';
  const head = execFileSync("bash", ["-o", "pipefail", "-c", script, process.execPath, cliPath, input], {
    cwd: folder,
  });
  expect(head.toString()).toBe(`${input}\t${"x".repeat(60)}\n${input}\t${"x".repeat(59)}y\n`);
});

test("a negative count stops a plain list, and --tally shows it", () => {
  write("signed.json", writeModel(machine("a", [0], [[0, "a", '"x" + {-1/2}"y"', 0]], [0])));
  const refusal = { status: 2, stdout: "", stderr: expect.stringMatching(/"y" has the count -1\/2.*--tally/) };
  expect(run(["apply", "signed.json"], "a\n\n\n\n")).toMatchObject(refusal);
  expect(run(["apply", "signed.json", "--tally", "a"]).stdout).toBe("a\tx\t1\na\ty\t-1/2\n\n");
  expect(JSON.parse(run(["apply", "signed.json", "--tally", "--json", "a"]).stdout)[1]).toEqual({
    output: "y",
    count: "-1/2",
  });
});

test("tokens", () => {
  const outputAlphabet = Alphabet.ofTokens(["pong"]);
  const arcs = [{ from: 0, letter: 0, to: 0, weight: multisets.of(outputAlphabet.letters) }];
  write(
    "tokens.json",
    writeModel(new Transducer({ ...optional.parts(), alphabet: Alphabet.ofTokens(["ping"]), outputAlphabet, arcs })),
  );
  expect(run(["apply", "tokens.json"], "ping ping\nping pang\n")).toMatchObject({
    status: 2,
    stdout: "ping ping\tpong pong\n\n",
    stderr: expect.stringContaining('line 2: the symbol "pang"'),
  });
});

test("an automaton over another semiring prints its weight", () => {
  const ends = [{ state: 0, weight: 1n }];
  const arcs = [{ from: 0, letter: 0, to: 0, weight: -3n }];
  write(
    "powers.json",
    writeModel(new Automaton(integers, { alphabet: Alphabet.from("a"), states: 1, initial: ends, final: ends, arcs })),
  );
  expect(run(["apply", "powers.json"], "aaa\n\n").stdout).toBe("aaa\t-27\n\t1\n");
  expect(run(["apply", "powers.json", "--count", "a"]).status).toBe(2);
});

test("an identity arc of AT&T text passes symbols that the file never names", () => {
  write("identity.att", "0\t0\t@_IDENTITY_SYMBOL_@\t@_IDENTITY_SYMBOL_@\n0\t0\ta\tb\n0\n");
  write("closed.att", "0\t0\ta\tb\n0\n");
  expect(run(["apply", "identity.att"], "za\nжa😀\n").stdout).toBe("za\tzb\n\nжa😀\tжb😀\n\n");
  expect(run(["apply", "identity.att", "--json"], '"\\u0436\\u0437a"\n').stdout).toBe('["жзb"]\n');
  expect(run(["apply", "closed.att"], "a\nж\n")).toMatchObject({ status: 2, stdout: "a\tb\n\n" });
});
