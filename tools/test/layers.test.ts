import { execFileSync, spawnSync } from "node:child_process";

// Without Nx's graph of the projects, ESLint skips the rule.
beforeAll(() => execFileSync("node_modules/.bin/nx", ["show", "projects"]), 120_000);

test("the linter refuses an import from a higher layer, and allows one from a lower", () => {
  const input = 'import "@fstlearn/words";\nimport "@fstlearn/automata";\n';
  const args = ["--format=json", "--stdin", "--stdin-filename=packages/expressions/probe.ts"];
  const [{ messages }] = JSON.parse(spawnSync("node_modules/.bin/eslint", args, { input, encoding: "utf8" }).stdout);
  expect(messages).toMatchObject([{ line: 2, severity: 2, ruleId: "@nx/enforce-module-boundaries" }]);
});

test("the command's tests are cached on every package that its bundle holds", () => {
  const project = JSON.parse(
    execFileSync("node_modules/.bin/nx", ["show", "project", "fstlearn", "--json"], { encoding: "utf8" }),
  );
  expect(project.targets.test).toMatchObject({
    dependsOn: expect.arrayContaining(["bundle"]),
    inputs: expect.arrayContaining(["^default", "{workspaceRoot}/tools/bundle*.mjs"]),
  });
});
