import { sandbox } from "./run-cli.js";

const { run, write } = sandbox();
const check = (...args) => {
  const { status, stdout } = run(["check", ...args, "--json", "--tests", "3000"]);
  return { status, ...JSON.parse(stdout) };
};
write(
  "html.mjs",
  `export const escape = (s) => s.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  export const unescape = (s) => s.replaceAll("&amp;", "&").replaceAll("&lt;", "<");
  export const lower = (s) => s.replace(/[A-Z]/g, (c) => c.toLowerCase());`,
);

test("several claims about a module each get a result, and one false claim gives status 1", () => {
  const claims = ["--never", "<", "--never", "AMP", "-i", "--undone-by", "html.mjs#unescape"];
  expect(check("html.mjs#escape", ...claims, "--alphabet", "<&;ltamp")).toMatchObject({
    status: 1,
    holds: false,
    claims: [
      { claim: "never", holds: true, verdict: "tested" },
      { claim: "never", holds: false, input: "&", output: "&amp;" },
      { claim: "undoneBy", holds: false, input: "&lt;" },
    ],
  });
});

test("--injective and --commutes-with", () => {
  const small = ["--alphabet", "aA<&"];
  expect(check("html.mjs#escape", "--injective", "--commutes-with", "html.mjs#lower", ...small)).toMatchObject({
    status: 0,
    verdict: "tested",
  });
  const { input, otherInput } = check("html.mjs#lower", "--injective", ...small);
  expect([input, otherInput].sort()).toEqual(["A", "a"]);
});

test("a program is checked too", () => {
  write("echo.mjs", "process.stdin.pipe(process.stdout);");
  expect(check("--exec", "node echo.mjs", "--never", "é")).toMatchObject({ status: 1, input: "é" });
});
