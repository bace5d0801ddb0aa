import { randomUUID } from "node:crypto";
import { openBox } from "@fstlearn/teachers";
import { Queue } from "bullmq";
import { queueTarget, startWorker } from "../src/index.js";
import { describeWithRedis, freePort, startRedis } from "./redis-server.js";

const numerals = (count) => Array.from({ length: count }, (_, i) => String(i));

/** A black box in this process. */
const local = (fn, key) => () => ({
  declared: { alphabet: "01" },
  open: () => ({ capacity: 1, ask: async ([input], receive) => receive([await fn(input)]), close() {} }),
  identify: () => ({ name: "a function", key }),
  close() {},
});

describeWithRedis("a queue", () => {
  let redis, address;
  const opened = [];
  const keep = (thing) => (opened.push(thing), thing);
  const worker = async (fn, key = "", options = {}) =>
    keep(await startWorker(keep(await openBox(local(fn, key), { recheckRate: 0, ...options })), address));
  const learner = async (options = {}, queue = {}) =>
    keep(await openBox(queueTarget({ ...address, ...queue }), options));

  beforeAll(async () => (redis = await startRedis()));
  afterAll(() => redis.stop());
  beforeEach(() => (address = { url: redis.url, name: randomUUID() }));
  afterEach(async () => {
    for (const thing of opened.splice(0).reverse()) await thing.close();
  });

  test("spreads a batch over workers, and brings their declarations", async () => {
    const fn = (s) => (s === "" ? null : [s, s]);
    const workers = [await worker(fn), await worker(fn)];
    const box = await learner({ recheckRate: 0 });
    const inputs = ["", "\ud800", "😀\n", ...numerals(20_000)];
    expect(await box.ask(inputs)).toEqual(inputs.map(fn));
    expect(box.declared).toEqual({ alphabet: "01" });
    expect(workers.map(({ answered }) => answered > 0)).toEqual([true, true]);
    expect(workers[0].answered + workers[1].answered).toBe(inputs.length);
  });

  test("jobs carry only inputs, and are withdrawn on an abort", async () => {
    const only = await worker((s) => s);
    const controller = new AbortController();
    const box = await learner({ signal: controller.signal });
    await only.close();
    const pending = box.ask(["a"]);
    const queue = keep(
      new Queue(address.name, { connection: { host: "127.0.0.1", port: redis.port, password: "secret" } }),
    );
    while ((await queue.count()) === 0);
    expect((await queue.getJobs()).map((job) => job.data)).toEqual([{ inputs: ["a"], salt: expect.any(String) }]);
    controller.abort("stop");
    await expect(pending).rejects.toMatchObject({ limit: "interrupt" });
    await box.close();
    expect(await queue.count()).toBe(0);
  });

  test("a worker's fault names its input", async () => {
    await worker((s) => (s === "hang" ? new Promise(() => {}) : { error: "no" }), "", { timeoutSeconds: 0.1 });
    const box = await learner();
    await expect(box.ask(["a"])).rejects.toThrow(/on the input "a".*exception: "no"/);
    await expect(box.ask(["hang"])).rejects.toMatchObject({ limit: "query-timeout", input: "hang" });
    expect(await box.reply(["a"])).toEqual([{ error: "no" }]);
  });

  test("workers with different black boxes are noticed", async () => {
    const first = await worker((s) => s, "old");
    const box = await learner();
    await first.close();
    await worker((s) => s, "new");
    await expect(box.ask(["a"])).rejects.toThrow("do not all run the same black box");
  });

  test("a server that restarts and forgets its jobs costs no answer", async () => {
    let restart;
    await worker(async (s) => {
      if (s === "20") await (restart ??= redis.stop().then(async () => (redis = await startRedis(redis.port))));
      return s;
    });
    expect(await (await learner()).ask(numerals(100))).toEqual(numerals(100));
    expect(restart).toBeDefined();
  });

  test("says that it waits for a worker, and gives up", async () => {
    const notices = [];
    const opening = learner({ onNotice: (text) => notices.push(text) }, { waitSeconds: 2 });
    await expect(opening).rejects.toMatchObject({ limit: "queue-timeout" });
    expect(notices).toEqual([`waiting for a worker of the queue "${address.name}" at redis://127.0.0.1:${redis.port}`]);
  });

  test("a bad address is named without its password", async () => {
    for (const [url, message] of [
      [`redis://:hush@127.0.0.1:${await freePort()}`, /cannot reach .*ECONNREFUSED/],
      [`redis://:hush@127.0.0.1:${redis.port}`, /cannot reach .*WRONGPASS/],
      ["hush", /must have the form/],
      ["redis://", /must have the form/],
    ]) {
      const error = await learner({}, { url }).catch((error) => error);
      expect(error.message).toMatch(message);
      expect(error.message).not.toContain("hush");
    }
  });
});
