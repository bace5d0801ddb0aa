import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { readModel } from "@fstlearn/formats/model";
import { chromium } from "playwright-core";

const executablePath =
  process.env.CHROMIUM ?? spawnSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).stdout.trim();
const skipped = !executablePath && process.env.CI !== "true";
if (skipped) process.stderr.write("Skipping the tests of the playground: chromium is not installed.\n");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

(skipped ? describe.skip : describe)("the playground", () => {
  let site, server, browser, page;

  beforeAll(async () => {
    site = fs.mkdtempSync(path.join(os.tmpdir(), "fstlearn-playground-"));
    execFileSync("npm", ["run", "playground:build", "--", "--outDir", site, "--logLevel", "error"]);
    // Plain files under a prefix, as a static host would serve them.
    server = http.createServer(({ url }, response) => {
      const file = path.join(site, path.relative("/site", url));
      if (!fs.existsSync(file)) response.writeHead(404).end();
      else response.writeHead(200, { "content-type": TYPES[path.extname(file)] }).end(fs.readFileSync(file));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
    page = await browser.newPage();
    page.setDefaultTimeout(50_000);
  }, 120_000);

  beforeEach(() => page.goto(`http://127.0.0.1:${server.address().port}/site/index.html`));

  afterAll(async () => {
    await browser?.close();
    server?.close();
    fs.rmSync(site, { recursive: true });
  });

  const status = () => page.locator('#status:not([data-phase="working"])').textContent();

  async function startLearning(source) {
    await page.getByLabel("Function").fill(source);
    await page.getByRole("button", { name: "Learn" }).click();
  }

  async function outputsFor(input) {
    await page.getByLabel("Try an input").fill(input);
    return page.locator("#outputs li").allTextContents();
  }

  test("learns an ambiguous example, draws it, runs it and offers it as a file", async () => {
    await page.getByRole("button", { name: "Learn" }).click();
    expect(await status()).toMatch(/^Learned and tested/);
    expect(await outputsFor("phaph")).toEqual(['"faf"', '"faph"', '"phaf"', '"phaph"']);
    expect(await outputsFor("z")).toEqual([expect.stringContaining("alphabet")]);
    expect(await page.locator("#drawing").evaluate((image) => image.decode().then(() => image.width))).toBeGreaterThan(
      99,
    );

    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the model").click()]);
    expect(readModel(fs.readFileSync(await download.path(), "utf8")).model.apply("pho")).toEqual(["fo", "pho"]);
  });

  test.each([
    ["Unbounded lookahead", "cXaa"],
    ["Decoding entities", "<"],
    ["Binary increment", "11000"],
    ["All of unicode", "n%C3%A9%20%F0%9F%98%80"],
  ])("learns the example %j", async (title, output) => {
    await page.getByLabel("Example").selectOption(title);
    expect(await status()).toMatch(/^Learned and tested/);
    expect(await page.locator("#outputs").textContent()).toBe(`"${output}"`);
  });

  test("gives up on a function that has no machine, and offers none", async () => {
    await page.getByLabel("Example").selectOption("No finite machine");
    expect(await status()).toMatch(/^Gave up/);
    expect(await page.getByText("Download the model").isVisible()).toBe(false);
  });

  test("stops a function that loops forever, and learns again afterwards", async () => {
    const looping = page.waitForEvent("console", (message) => message.text() === "looping");
    await startLearning('export default () => { console.log("looping"); for (;;); };');
    await looping;
    const closed = page.workers().at(-1).waitForEvent("close");
    await page.getByRole("button", { name: "Stop" }).click();
    await closed;
    expect(await status()).toBe("Stopped.");

    await startLearning('export const alphabet = "a"; export default (text) => [text, text];');
    expect(await status()).toMatch(/^Learned/);
    expect(await outputsFor("aa")).toEqual(['"aa" × 2']);
  });

  test("shows markup as text", async () => {
    await startLearning('export const alphabet = "<"; export default (text) => text + "<b>&amp;</b>";');
    await status();
    expect(await outputsFor("<")).toEqual(['"<<b>&amp;</b>"']);
    await page.locator("#drawing").evaluate((image) => image.decode());
    await startLearning('export default () => { throw new Error("<b>bold</b>"); };');
    expect(await status()).toContain("<b>bold</b>");
  });

  test.each([
    ["export default (", "SyntaxError"],
    ["(text) => text", "export default"],
    ["export default (text) => text.length", "returned a number"],
  ])("names what is wrong with %j", async (source, cause) => {
    await startLearning(source);
    expect(await status()).toContain(cause);
  });
});
