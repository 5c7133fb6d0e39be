// Starts a host for the tests, and fails any test that leaves an error in the console.

import { test as base, expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const built = (path) => fileURLToPath(new URL(`../../target/${path}`, import.meta.url));
export const program = process.env.BACHET ?? built("debug/bachet");

async function start(command, words) {
  const env = { ...process.env, BACHET_CACHE: built("tmp/web-cache") };
  const host = spawn(command, words, { env, stdio: ["ignore", "pipe", "ignore"] });
  const [line] = await once(createInterface({ input: host.stdout }), "line");
  return { host, address: line.match(/http:\S*\//)[0] };
}

export const serve = (...flags) => start(program, ["serve", ...flags]);

/** A plain file server, on which the site is not at the root. */
async function serveFiles() {
  const words = ["-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory", built("")];
  const { host, address } = await start("python3", words);
  return { host, address: `${address}site/` };
}

export const test = base.extend({
  isSite: [false, { option: true, scope: "worker" }],
  address: [
    async ({ isSite }, use) => {
      const { host, address } = await (isSite ? serveFiles() : serve("--port", "0"));
      await use(address);
      host.kill();
    },
    { scope: "worker" },
  ],
  baseURL: ({ address }, use) => use(address),
  page: async ({ page }, use) => {
    const errors = [];
    const isFault = (message) => message.type() === "error" && !message.text().includes("net::");
    page.on("console", (message) => isFault(message) && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const PHONE = { width: 390, height: 720 };
export const overflow = (page) =>
  page.locator("html").evaluate((all) => all.scrollWidth - all.clientWidth);
export const settled = (page) => expect(page.locator("main")).toHaveAttribute("aria-busy", "false");

/** Goes to a link, and waits until its view is shown. */
export async function open(page, link) {
  await page.goto(`./#/${link}`);
  // The page hears of a new address a moment after it has changed.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 20)));
  await settled(page);
}

export const box = (page, name) =>
  page.getByLabel(name, { exact: true }).and(page.locator("input, textarea"));
export const list = (page, name) => page.locator(`select[data-key="${name}"]`);
export const standing = (page) => page.locator(".standing");
export const control = (page, name) =>
  page.getByRole("button", { name, exact: typeof name === "string" });

/** Does something that changes the address, and waits until the view shows it. */
export async function moving(page, action) {
  const before = page.url();
  await action();
  await expect(page).not.toHaveURL(before);
  await settled(page);
}

export const tick = (page, label) => moving(page, () => page.getByLabel(label).click());
export const choose = (page, label, option) =>
  moving(page, () => list(page, label).selectOption(option));
export const cell = (page, name) => press(page, new RegExp(`^${name},`));
export const press = (page, name) => moving(page, () => control(page, name).click());

export async function offer(page, label, text) {
  await box(page, label).fill(text);
  await control(page, new RegExp(`: ${label}$`))
    .and(page.locator("button"))
    .click();
}

export const enter = (page, label, text) => moving(page, () => offer(page, label, text));

/** Firefox's driver tells of no download, so there the file is taken from its link. */
async function linkedFile(page, kind) {
  await page.evaluate(() => {
    globalThis.saved = new Promise((resolve) => {
      globalThis.HTMLAnchorElement.prototype.click = function () {
        resolve(globalThis.lastBlob.bytes());
      };
      URL.createObjectURL = new Proxy(URL.createObjectURL, {
        apply: (create, _, [blob]) => create((globalThis.lastBlob = blob)),
      });
    });
  });
  await control(page, kind).click();
  return Buffer.from(
    await page.evaluate(async () => (await globalThis.saved).toBase64()),
    "base64",
  );
}

export async function download(page, kind) {
  if (process.env.FIREFOX) return linkedFile(page, kind);
  const [file] = await Promise.all([page.waitForEvent("download"), control(page, kind).click()]);
  return readFileSync(await file.path());
}

/** Waits until no answer is being worked out. */
export async function answered(page) {
  await settled(page);
  await expect(page.locator(".waiting")).toHaveCount(0);
}
