import { sandbox } from "./run-cli.js";

const { read, write, run } = sandbox();
const words = (line) => run(line.split(" "));

beforeAll(() => {
  write("plain.att", "0\t0\ta\ta\n0\n");
  words("export plain.att --to json -o plain.json");
  for (const verdict of ["proved", "tested", "gave-up"]) {
    write(`${verdict}.json`, JSON.stringify({ ...JSON.parse(read("plain.json")), provenance: { verdict, rank: 1 } }));
  }
});

test.each([
  ["compose proved.json tested.json", "tested"],
  ["sum tested.json plain.att", "tested"],
  ["sum tested.json gave-up.json", "gave-up"],
  ["sum proved.json plain.att", undefined],
  ["restrict tested.json --inputs a", "tested"],
  ["minimize tested.json", "tested"],
  ["determinize tested.json", "tested"],
  ["export tested.json --to json", "tested"],
])("%s has the weakest verdict of its operands", (command, verdict) => {
  expect(words(`${command} -o made.json`).status).toBe(0);
  expect(JSON.parse(read("made.json")).provenance?.verdict).toBe(verdict);
});

test.each([
  ["proved", 0],
  ["tested", 0],
  ["gave-up", 3],
])("a machine learned from a %s one is no surer", (verdict, status) => {
  const result = words(`learn ${verdict}.json -o from-${verdict}.json --json`);
  expect([result.status, JSON.parse(result.stdout).verdict]).toEqual([status, verdict]);
  expect(JSON.parse(read(`from-${verdict}.json`)).provenance.verdict).toBe(verdict);
  expect(words(`learn ${verdict}.json`).stdout.includes("Proved")).toBe(verdict === "proved");
});

describe.each([
  ["check", (model) => `check ${model} --never b`, "holds"],
  ["check of two", (model) => `check plain.att --undone-by ${model}`, "holds"],
  ["diff", (model) => `diff plain.att ${model}`, "same"],
])("%s", (_, command, key) => {
  test.each([
    ["proved", 0, true],
    ["tested", 0, true],
    ["gave-up", 3, null],
  ])("is no surer than a %s operand", (verdict, status, answer) => {
    const result = words(`${command(`${verdict}.json`)} --json`);
    expect([result.status, JSON.parse(result.stdout)]).toMatchObject([status, { verdict, [key]: answer }]);
    expect(/proved/i.test(words(command(`${verdict}.json`)).stdout)).toBe(verdict === "proved");
  });
});
