// One game to the end in every view.

import { expect } from "@playwright/test";
import {
  cell,
  choose,
  control,
  enter,
  list,
  moving,
  open,
  overflow,
  press,
  standing,
  test,
  tick,
} from "./workbench.js";

test("the gallery opens every view, and none is wider than a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await open(page, "");
  const doors = page.locator(".gallery a");
  await expect(doors).toHaveCount(16);
  for (let door = 0; door < 16; door += 1) {
    await doors.nth(door).click();
    await expect(page.locator(".card").first()).toBeVisible();
    expect(await overflow(page), page.url()).toBe(0);
    await page.goBack();
  }
});

test("the tray is solved by mouse and keys, with undo, redo and Back", async ({ page }) => {
  await open(page, "slide");
  await enter(page, "Position", "1 2 3/0 5 6/4 7 8");
  await press(page, /^Tile 4,/);
  await press(page, "Undo");
  await expect(standing(page)).toHaveText("0 moves made");
  await press(page, "Redo");
  await page.getByRole("group", { name: /The tray/ }).focus();
  for (const key of ["ArrowLeft", "ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
  await expect(standing(page)).toHaveText("Solved in 3 moves");
  await page.goBack();
  await expect(standing(page)).toHaveText("2 moves made");
  await press(page, "Reset");
  await expect(standing(page)).toHaveText("0 moves made");
});

test("the tray is edited, barred, scrambled and watched", async ({ page }) => {
  await open(page, "slide?start=1+2+3/4+5+6/7+8+0&edit=1&speed=10");
  await press(page, /^Tile 1,/);
  await press(page, /^Tile 2,/);
  await expect(page.locator(".badge")).toContainText("impossible");
  await press(page, "Bar 2-5");
  await tick(page, "Edit tiles and bars");
  await press(page, "Scramble");
  await tick(page, "Show a hint");
  await expect(page.getByText(/proved shortest/)).toBeVisible();
  await press(page, "Watch the solution");
  await expect(standing(page)).toContainText("Solved");
  expect(page.url()).toContain("walls=2-5");
});

test("a placement with a hole is completed", async ({ page }) => {
  await open(page, "place?board=6");
  await tick(page, "Cut holes");
  await cell(page, "a1");
  await tick(page, "Cut holes");
  await cell(page, "b1");
  await expect(control(page, "b6, attacked")).toBeVisible();
  await tick(page, "Show the best completion");
  await press(page, /^Place the other/);
  await expect(standing(page)).toHaveText("6 queens, none attacked. Every cell is covered");
});

test("a tour is begun by hand, judged, and finished", async ({ page }) => {
  await open(page, "tour?board=5&hint=1&speed=10");
  await cell(page, "b1");
  await expect(page.getByText(/No: the colours alternate/)).toBeVisible();
  await press(page, "Undo");
  await cell(page, "a1");
  await control(page, /^a2,/).click();
  await expect(page.getByRole("alert")).toContainText("can’t go to a2");
  await cell(page, "b3");
  await press(page, "Watch the rest");
  await expect(standing(page)).toHaveText("An open tour of all 25 cells");
});

test("Hanoi refuses a bad move and counts down", async ({ page }) => {
  await open(page, "hanoi?start=AA");
  await expect(page.getByText("3 moves left.")).toBeVisible();
  for (const peg of "ABA") await press(page, new RegExp(`^Peg ${peg}`));
  await control(page, /^Peg B/).click();
  await expect(page.getByRole("alert")).toContainText("can’t go to B");
  for (const key of "cbc") await page.keyboard.press(key);
  await expect(standing(page)).toHaveText("Solved in 3 moves");
});

test("the rings come off", async ({ page }) => {
  await open(page, "rings?start=111");
  await control(page, /^Ring 3/).click();
  await expect(page.getByRole("alert")).toBeVisible();
  for (const ring of "13121") await press(page, new RegExp(`^Ring ${ring}`));
  await expect(standing(page)).toHaveText("Solved in 5 steps");
});

const GAMES = [
  "nim",
  "nim?misere=1",
  "nim?rules=take:1-3&start=9",
  "nim?rules=wythoff",
  "nim?rules=dynamic:2",
  "nim?rules=kayles",
  "nim?rules=grundy&start=9",
  "nim?rules=0.07&start=8",
  "chomp?start=4x3",
  "thirty-one",
  "sos",
];
for (const game of GAMES) {
  test(`the P marks win ${game}`, async ({ page }) => {
    await open(page, `${game}`);
    await tick(page, "Show P and N marks");
    while (!(await standing(page).getAttribute("class")).includes("over")) {
      await expect(page.locator(".verdict")).toBeVisible();
      const winning = page.locator('[data-mark="P"]');
      if (await winning.count()) await moving(page, () => winning.first().click());
      else {
        const others = list(page, game === "sos" ? "Write" : "Tap to");
        await moving(page, async () =>
          others.selectOption({ index: 1 - (await others.evaluate((it) => it.selectedIndex)) }),
        );
      }
    }
    await expect(standing(page)).toContainText("You win");
  });
}

test("the opponent wins a won game", async ({ page }) => {
  await open(page, "nim?start=1,2");
  await press(page, "Let bachet start");
  await moving(page, () => page.locator(".counter").first().click());
  await expect(standing(page)).toContainText("bachet wins");
});

test("a Hidato is filled in by taps, keys and hints", async ({ page }) => {
  await open(page, "hidato");
  await choose(page, "Kind", "wazir");
  await enter(page, "Your own clues", "1 . 5\r\n. . 6\r\n9 . 7\r\n");
  await expect(standing(page)).toHaveText("5 of 9 numbers");
  await cell(page, "a2");
  await expect(control(page, "a2, 2")).toBeVisible();
  await control(page, /^b1,/).focus();
  await moving(page, () => page.keyboard.press("3"));
  await tick(page, "Show a hint");
  await expect(page.getByRole("alert")).toHaveText("These can’t be right: 3 on b1.");
  await control(page, /^b1,/).focus();
  await moving(page, () => page.keyboard.press("Backspace"));
  for (let left = 3; left > 0; left -= 1) await press(page, /^Write \d on/);
  await expect(standing(page)).toHaveText("Solved");
});

test("a hard Hidato is finished by its hints", async ({ page }) => {
  await open(page, "hidato?hint=1");
  await choose(page, "Grade", "hard");
  await expect(page.getByText(/A hard Hidato/)).toBeVisible();
  while ((await standing(page).textContent()) !== "Solved") await press(page, /^Write \d+ on/);
});

const square = (page, row, column) => press(page, new RegExp(`^Row ${row}, column ${column}:`));

test("blocks slide by taps, keys and dragging, and a hint is best", async ({ page }) => {
  await open(page, "blocks?start=AB./..C/...&goal=.../.../..A&hint=1");
  await expect(page.getByText(/Slide A .* 1 move, proved fewest/)).toBeVisible();
  await square(page, 1, 2);
  await square(page, 1, 3);
  await square(page, 2, 3);
  await moving(page, () => page.keyboard.press("ArrowLeft"));
  await moving(page, () => page.keyboard.press("ArrowUp"));
  await expect(standing(page)).toHaveText("2 moves made");
  await moving(page, () =>
    control(page, /^Row 1, column 1:/).dragTo(control(page, /^Row 3, column 3:/)),
  );
  await expect(standing(page)).toHaveText("Solved in 3 moves");
  await choose(page, "Puzzle", "Klotski");
  await expect(page.getByText(/81 moves, proved fewest/)).toBeVisible();
  await press(page, "Watch the solution");
  await control(page, "To the end").click();
  await expect(standing(page)).toHaveText("Solved in 81 moves");
});

test("a dragged block follows the pointer while the page scrolls", async ({ page }) => {
  await open(page, "blocks?start=A../.../...&goal=.../.../..A");
  await control(page, /^Row 1, column 1:/).hover();
  await page.mouse.down();
  await page.evaluate(() => globalThis.scrollBy(0, 150));
  await control(page, /^Row 3, column 3:/).hover();
  await moving(page, () => page.mouse.up());
  await expect(standing(page)).toHaveText("Solved in 1 move");
});

test("a puzzle of blocks is built in the editor", async ({ page }) => {
  await open(page, "blocks?hint=1");
  await enter(page, "An empty floor", "4x3");
  for (const [row, column] of [
    [1, 1],
    [1, 2],
    [1, 3],
    [2, 3],
  ])
    await square(page, row, column);
  await expect(page.getByText(/Slide B down 1. From here: 2 moves/)).toBeVisible();
  await choose(page, "Editor", "wall");
  await square(page, 3, 3);
  await expect(page.locator(".badge")).toContainText("impossible");
  await choose(page, "Editor", "goal");
  await square(page, 2, 3);
  await square(page, 2, 3);
  await expect(standing(page)).toHaveText("Solved in 0 moves");
});

test("the trick finds the card", async ({ page }) => {
  await open(page, "trick?place=22");
  const name = (await control(page, /^Pile 2/).getAttribute("aria-label")).split(", ")[3];
  for (let deal = 0; deal < 3; deal += 1) await press(page, new RegExp(`[:,] ${name}`));
  await expect(standing(page)).toHaveText(`In place 22 lies your card: the ${name}`);
});

test("the coins settle", async ({ page }) => {
  await open(page, "bulgarian?start=10&speed=10");
  await press(page, "Move");
  await press(page, "Watch it settle");
  await expect(standing(page)).toHaveText("The piles stand still after 6 moves");
  await expect(page.getByRole("img", { name: "Piles of 4, 3, 2, 1" })).toBeVisible();
});

test("every slider of every model redraws its answer", async ({ page }) => {
  for (const model of [
    "ball",
    "sail",
    "soar",
    "rope",
    "flow",
    "waves",
    "gust",
    "cannon",
    "demon",
    "mirror",
    "top",
  ]) {
    await open(page, `mechanics?model=${model}`);
    await expect(page.locator(".command")).toContainText(`mechanics ${model}`);
    for (const slider of await page.getByRole("slider").all()) {
      const before = await page.locator(".command").textContent();
      await slider.press(
        (await slider.inputValue()) === (await slider.getAttribute("max")) ? "Home" : "End",
      );
      await expect(page.locator(".command")).not.toHaveText(before);
      await expect(page.locator(".picture")).toBeVisible();
    }
  }
});
