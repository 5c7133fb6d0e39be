// The page says what is so, keeps the user's work, and stays out of the way.

import { expect } from "@playwright/test";
import {
  PHONE,
  answered,
  box,
  cell,
  choose,
  control,
  enter,
  list,
  moving,
  offer,
  open,
  press,
  settled,
  standing,
  test,
  tick,
} from "./workbench.js";

test("a placement that can't be the best is a dead end", async ({ page }) => {
  for (const [link, said] of [
    ["moves=a1,b3,c5,d2,e4", "These allow 5, and the board holds 8."],
    ["piece=knight&board=4&moves=-a1~b2,c2", /These allow \d, and the board holds 8\./],
    ["goal=fewest&moves=a1,a2,a3", /These need \d, and 5 can cover the board\./],
  ]) {
    await open(page, `place?hint=1&${link}`);
    await expect(page.locator(".verdict > p")).toContainText(said);
    await expect(page.locator(".badge")).toContainText("dead end");
    await expect(page.locator(".verdict details")).toContainText("with these given");
    await expect(standing(page)).not.toHaveClass(/over/);
  }
});

test("an open tour is no closed one", async ({ page }) => {
  await open(page, "tour?board=3x2&piece=wazir&closed=1&moves=a1~a2~b2~b1~c1~c2");
  await expect(standing(page)).toHaveText("All 6 cells, but it did not close");
  await expect(page.locator(".over, .badge.proved")).toHaveCount(0);
});

test("the result of a game stays, and the header agrees with the rules", async ({ page }) => {
  for (const [link, name] of [
    ["chomp?start=2x1&moves=1!", /poisoned/],
    ["thirty-one?start=6,6,6,6,5,2", "Play a 3"],
  ]) {
    await open(page, link);
    const result = await standing(page).textContent();
    await control(page, name).click({ force: true });
    await settled(page);
    await expect(standing(page)).toHaveText(result);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
  await open(page, "nim");
  await tick(page, "The last to move loses");
  await expect(page.locator(".lead")).toContainText("The last to move loses.");
});

test("a gift exchange reads its people, and shows each only their own", async ({ page }) => {
  await open(page, "gifts");
  await box(page, "People").fill("Mary Ann, Bob, Carla, Dev");
  await box(page, "Households").fill("Mary Ann and Bob; Carla and Dev");
  await press(page, "Draw");
  await expect(page.getByText(/among 4 people/)).toBeVisible();
  await control(page, "I am Mary Ann").click();
  await expect(page.getByRole("dialog")).toContainText(/Mary Ann, you give to(Carla|Dev)Hide it/);
  const taker = await page.locator(".headline").textContent();
  await control(page, "Hide it").click();
  await expect(page.locator("main")).not.toContainText("you give to");

  await page.evaluate(
    () => (navigator.clipboard.writeText = async (text) => (window.copied = text)),
  );
  await control(page, "Copy the link of Mary Ann").click();
  await page.goto(await page.evaluate(() => window.copied));
  await expect(control(page, /^I am/)).toHaveText(["I am Mary Ann"]);
  await control(page, "I am Mary Ann").click();
  await expect(page.locator(".headline")).toHaveText(taker);

  await open(page, "ask?q=derange+random&names=Ann,+Bob,+Carla&asked=1");
  await expect(control(page, /^I am/)).toHaveText(["I am Ann", "I am Bob", "I am Carla"]);
  await expect(page.getByText(/Ann gives to/)).toBeHidden();
});

for (const kind of ["king", "slide"]) {
  test(`a sheet of ${kind} is printed apart from its key, and a link keeps it`, async ({
    page,
    browserName,
  }) => {
    await page.addInitScript(() => {
      window.print = () => {};
      const create = URL.createObjectURL;
      window.drawn = [];
      URL.createObjectURL = (blob) => (window.drawn.push(blob), create(blob));
    });
    const numbers = async () => {
      await expect(page.locator("figure img")).toHaveCount(4);
      const svgs = await page.evaluate(() => Promise.all(window.drawn.map((blob) => blob.text())));
      return svgs.map((svg) => svg.match(/<text[^>]*>\d+</g));
    };
    await open(page, `sheet?kind=${kind}&count=2`);
    const [first, second, firstKey, secondKey] = await numbers();
    const gist = (texts) => texts.map((text) => text.replace(/font-size.*>/, "")).slice(0, 8);
    expect([gist(firstKey), gist(secondKey)]).toEqual([gist(first), gist(second)]);
    await page.reload();
    expect((await numbers())[0]).toEqual(first);
    // Firefox's driver can't show a page as it is printed.
    if (browserName === "firefox") return;
    await control(page, "Print the puzzles").click();
    await page.emulateMedia({ media: "print" });
    await expect(page.locator("h2:visible, button:visible")).toHaveText(["Puzzles"]);
  });
}

test("holes stay through another piece and a reset, and Undo takes all back", async ({ page }) => {
  await open(page, "place?moves=-a1~b1");
  await choose(page, "Piece", "rook");
  await press(page, "Reset");
  await expect(control(page, "a1, hole")).toBeVisible();
  await press(page, "Undo");
  await expect(control(page, "b1, rook")).toBeVisible();

  await open(page, "tour?moves=a1~b3~c5&cut=1");
  await cell(page, "f6");
  await expect(standing(page)).toHaveText("3 of 35 cells");
  await cell(page, "b3");
  await choose(page, "Piece", "king");
  await expect(standing(page)).toHaveText("0 of 34 cells");
  for (let undone = 0; undone < 2; undone += 1) await press(page, "Undo");
  await expect(control(page, "c5, knight, move 3")).toBeVisible();
});

test("a move stays when the letter changes while the opponent thinks", async ({ page }) => {
  await open(page, "sos?start=5x5");
  await control(page, "Write S on a1").click();
  await list(page, "Write").selectOption("O");
  await expect(page).toHaveURL(/letter=O/);
  await expect(standing(page)).toContainText("bachet wrote");
  await expect(control(page, "a1, S")).toBeVisible();
});

test("a link never ends in a sign that a chat program trims", async ({ page }) => {
  await open(page, "sos?start=S.......");
  await press(page, "Write S on c1");
  expect(page.url()).toMatch(/[A-Za-z0-9]$/);
});

test("a size past the limit is refused beside its form", async ({ page }) => {
  for (const [view, label, text] of [
    ["chomp", "Start", "15x4"],
    ["hanoi", "Position", "A".repeat(12)],
    ["place", "Size", "27"],
    ["rings", "Position", "1".repeat(13)],
    ["hidato", "Size", "21"],
  ]) {
    await open(page, view);
    await offer(page, label, text);
    await expect(page.locator(".entry + .refusal")).toContainText("The page shows at most");
    await expect(page.locator(".stage")).toBeVisible();
    await expect(box(page, label)).toHaveValue(text);
  }
});

test("the controls stay the same elements while a solution plays", async ({ page }) => {
  await open(page, "hanoi?start=AAAAAAAA&speed=10");
  await press(page, "Watch the solution");
  const speed = await list(page, "Speed").elementHandle();
  await control(page, "Pause").click({ delay: 500 });
  await expect(control(page, "Play")).toBeVisible();
  expect(await speed.evaluate((select) => select.isConnected)).toBe(true);
  await press(page, "To the end");
  await expect(standing(page)).toHaveText("Solved in 255 moves");
});

test("a double click is one action", async ({ page, browserName }) => {
  test.skip(browserName === "firefox", "its driver sends two single clicks");
  for (const [view, name] of [
    ["thirty-one", "Play a 1"],
    ["trick", /^Pile 1/],
    ["nim", "Let bachet start"],
  ]) {
    await open(page, view);
    await moving(page, () => control(page, name).dblclick({ delay: 150 }));
    expect(new URLSearchParams(page.url().split("?")[1]).get("moves")).not.toContain("~");
  }
});

test("a hint comes however long the solution is", async ({ page }) => {
  await open(page, "hanoi?start=AAAAAAAAAA&rule=linear&hint=1");
  await expect(page.getByText("59048 moves left. Move from A to B.")).toBeVisible();
});

for (const rules of ["kayles", "0.77"]) {
  test(`the middle of 11 pins falls under the rules ${rules}`, async ({ page }) => {
    await open(page, "nim");
    await enter(page, "Rules", rules);
    await enter(page, "Start", "11");
    await press(page, "Knock down pin 6 from heap 1");
    await expect(standing(page)).toContainText("bachet turned 5,5 into");
  });
}

test("Nim is played by the arrow keys, and the focus stays on the heaps", async ({ page }) => {
  await open(page, "nim");
  await expect(page.locator(".counter[tabindex='0']")).toHaveCount(1);
  await page.locator(".counter").first().focus();
  for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(control(page, "Take 3 from heap 2")).toBeFocused();
  await moving(page, () => page.keyboard.press("Enter"));
  await expect(page.locator(".counter:focus")).toHaveCount(1);
});

test("on a phone a plot is legible beside its sliders, and Why stays open", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await open(page, "mechanics");
  await page.getByText("Why").click();
  const slider = page.getByRole("slider").last();
  await slider.press("End");
  await expect(page.locator(".command")).toContainText("--bounces 4");
  await expect(page.locator("details")).toHaveAttribute("open");
  await expect(page.locator(".picture")).toBeInViewport({ ratio: 1 });
  expect((await slider.boundingBox()).height).toBeGreaterThanOrEqual(40);
  expect(
    await page.locator(".picture").evaluate((it) => it.width / it.naturalWidth),
  ).toBeGreaterThan(0.9);
});

test("on a phone the coins grow as they settle", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await open(page, "bulgarian?start=45");
  await press(page, "Watch it settle");
  await control(page, "To the end").click();
  await expect(standing(page)).toContainText("stand still");
  await answered(page);
  expect((await page.locator(".coins span").first().boundingBox()).width).toBeGreaterThan(25);
});
