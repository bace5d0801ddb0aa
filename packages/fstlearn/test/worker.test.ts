import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
// eslint-disable-next-line @nx/enforce-module-boundaries -- a test helper, which the package does not export
import { describeWithRedis, freePort, startRedis } from "../../queue/test/redis-server.js";
import { boxSandbox, until } from "./run-boxes.js";
import { cliPath } from "./run-cli.js";

const { at, write, read, start, learn, lines, module } = boxSandbox();

test("says which package is missing", () => {
  fs.cpSync(path.dirname(cliPath), at("alone"), { recursive: true });
  write("alone/package.json", '{ "type": "module" }');
  const args = [at("alone/cli.js"), "worker", "a.mjs", "--queue", "unused"];
  expect(spawnSync(process.execPath, args, { encoding: "utf8" })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^fstlearn: queues are optional: run `npm install @fstlearn\/queue`.*\n$/),
  });
});

test("names a server that cannot be reached", async () => {
  const queue = ["--queue", `redis://:secret@127.0.0.1:${await freePort()}`];
  const stderr = expect.stringMatching(/^fstlearn: cannot reach .* at redis:\/\/127.0.0.1:\d+: ECONNREFUSED\n$/);
  for (const result of await Promise.all([learn(...queue), start(["worker", module(), ...queue]).done])) {
    expect(result).toMatchObject({ status: 2, stderr, survivors: [] });
  }
});

describeWithRedis("through Redis", () => {
  let redis;
  beforeAll(async () => (redis = await startRedis()));
  afterAll(() => redis.stop());
  const queue = (name) => ["--queue", redis.url, "--queue-name", name];

  test("killing a worker in the middle of a job changes nothing in the model", async () => {
    const box = module("if (s === 'baab' && !fs.existsSync('stuck')) { fs.writeFileSync('stuck', ''); for (;;); }");
    const doomed = start(["worker", box, ...queue("kill"), "--query-timeout", "100"]);
    const learning = learn(...queue("kill"), "--journal", "queue.jsonl", "-o", "queue.json");
    await until(() => fs.existsSync(at("stuck")));
    doomed.signal("SIGKILL");
    const heir = start(["worker", box, ...queue("kill"), "--json"]);
    expect(await learning).toMatchObject({ status: 0, survivors: [] });
    expect(doomed.survivors()).toEqual([]);

    heir.signal("SIGINT");
    const { stdout, ...ending } = await heir.done;
    expect(ending).toMatchObject({ status: 0, survivors: [], stderr: expect.not.stringContaining("secret") });
    expect(JSON.parse(stdout).answered).toBeGreaterThan(0);

    await learn(box, "--no-hints", "-o", "local.json");
    expect(read("queue.json")).toBe(read("local.json"));
    // The journal belongs to the black box, however it is reached.
    const recorded = lines("queue.jsonl");
    expect(await learn(box, "--no-hints", "--journal", "queue.jsonl")).toMatchObject({ status: 0 });
    expect(lines("queue.jsonl")).toEqual(recorded);
  });

  test("when the server dies for good, the learner gives up and a worker can still be stopped", async () => {
    const doomed = await startRedis();
    const slow = module("fs.writeFileSync('begun', ''); await new Promise((go) => setTimeout(go, 50))");
    const worker = start(["worker", slow, "--queue", doomed.url]);
    await until(() => worker.output.stderr !== "");
    const learning = learn("--queue", doomed.url, "--queue-timeout", "2");
    await until(() => fs.existsSync(at("begun"))).finally(doomed.stop);
    worker.signal("SIGTERM");
    expect(await learning).toMatchObject({ status: 3, stdout: expect.stringContaining("waiting for the server") });
    expect(await worker.done).toMatchObject({
      status: 0,
      survivors: [],
      stderr: expect.stringMatching(/^Answering.*\n$/),
    });
  });

  test("a worker's exception ends the run with one message", async () => {
    start(["worker", module("if (s === 'ba') throw new Error('no')"), ...queue("throw")]);
    const { status, stderr } = await learn(...queue("throw"));
    expect(status).toBe(2);
    expect(stderr).toMatch(/fstlearn: on the input "ba".*"Error: no".*--exceptions-as-no-output\n$/);
  });
});
