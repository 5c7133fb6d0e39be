// What only a server can do to the page: run out of time, and go away.

import { expect } from "@playwright/test";
import { once } from "node:events";
import { control, serve, standing, test } from "./workbench.js";

const HARD =
  "slide?hint=1&prove=1&start=24+23+22+21+20/19+18+17+16+15/14+13+12+11+10/9+8+7+6+5/4+3+2+1+0";

test("a range that runs out of time keeps its finished counts", async ({ page }) => {
  const { host, address } = await serve("--port", "0", "--timeout", "5");
  await page.goto(`${address}#/ask?q=queens+count&n=8..24&asked=1`);
  await expect(page.getByText(/too large for this server in the time allowed/)).toBeVisible();
  await expect(page.locator(".value").first()).toHaveText("92");
  await expect(page.locator(".badge").last()).toContainText("stopped");
  await expect(page.locator(".answers")).not.toContainText("checkpoint");
  await page.goto(`${address}#/${HARD}`);
  await expect(page.getByLabel("Look for the shortest, for up to 5 seconds")).toBeVisible();
  host.kill();
});

test("the shortest is looked for however long it takes", async ({ page, browserName }) => {
  test.skip(browserName === "firefox", "its driver does not show the body of a request");
  const response = await page.request.post("page/engine", {
    data: { task: "show", ask: "queens count", input: { n: 4 }, isPatient: true },
  });
  expect(JSON.parse((await response.text()).match(/.*"begun".*/)[0]).begun.seconds).toBeGreaterThan(
    1e7,
  );
  const asked = page.waitForRequest((request) => request.postData()?.includes("slide solve"));
  await page.goto(`./#/${HARD}`);
  expect((await asked).postDataJSON().isPatient).toBe(true);
  await expect(page.getByLabel("Look for the shortest, however long it takes")).toBeChecked();
});

test("a server that is gone is told of, and Try again goes on", async ({ page }) => {
  let { host, address } = await serve("--port", "0");
  const stop = () => Promise.all([once(host, "exit"), host.kill("SIGKILL")]);
  const restart = async () => ({ host } = await serve("--port", new URL(address).port));

  await page.goto(`${address}#/ask?q=queens+count&n=24&asked=1`);
  await expect(page.getByRole("progressbar")).toHaveAttribute("value");
  await stop();
  await expect(page.getByRole("alert")).toContainText("server");
  await expect(control(page, "Try again")).toBeVisible();

  await restart();
  for (const [view, name, then] of [
    ["slide", /^Tile 7,/, "1 move made"],
    ["nim", "Take 1 from heap 1", "bachet turned"],
  ]) {
    await page.goto(`${address}#/${view}`);
    await expect(control(page, name)).toBeVisible();
    await stop();
    await control(page, name).click();
    await expect(page.getByRole("alert")).toContainText("does not answer");
    await restart();
    await control(page, "Try again").click();
    await expect(standing(page)).toContainText(then);
  }
  host.kill();
});
