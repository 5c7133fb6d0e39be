// Sliding blocks and cars. A move is `A:2,-1`: a block, the columns that it goes to the right, and the
// rows that it goes down. Moves of one block in a row count as one.

import { button, card, choice, counted, el, entry, keyed, toggle, upTo } from "../dom.js";
import { flatSides } from "../parts/chessboard.js";
import { later } from "../parts/later.js";
import { ARROWS, rove } from "../parts/roving.js";
import { admit, grid, stage } from "../parts/stage.js";
import { verdict } from "../parts/told.js";
import { FRESH, made, making, trail, watching } from "../parts/trail.js";
import { gridEntry } from "../parts/upload.js";
import { Refusal } from "../refusal.js";
import { answer, rules } from "../server.js";
import { TOOLS, isBlock } from "./blocks-editor.js";

/** @typedef {import("../page.js").Page} Page */
/** @typedef {[right: number, down: number]} Shift */
/** @typedef {Awaited<ReturnType<typeof standing>>} Floor */

const MOST_SIDE = 16;
const CLASSICS = [
  {
    name: "Cars: a small jam",
    start: "D.BB.E/D..C.E/.AAC.E/..HF../..HFGG/....II",
    goal: null,
    rails: true,
  },
  {
    name: "Cars: the hardest with a wall",
    start: "IBB#../I..LDD/JAAL../J.KEEM/FFK..M/GGHHHM",
    goal: null,
    rails: true,
  },
  {
    name: "Klotski",
    start: "HAAI/HAAI/JBBK/JNOK/P..Q",
    goal: "..../..../..../.AA./.AA.",
    rails: false,
  },
  {
    name: "Dad’s puzzle",
    start: "AABB/AACC/DE../FGHH/FGII",
    goal: "..../..../..../AA../AA..",
    rails: false,
  },
];
/** @type {Record<string, [string, Shift]>} */
const WAYS = {
  L: ["left", [-1, 0]],
  R: ["right", [1, 0]],
  U: ["up", [0, -1]],
  D: ["down", [0, 1]],
};
const UNHELD = { held: null, mark: null };

/** @param {Page} page */
function start(page) {
  if (!page.flag("start")) return CLASSICS[0];
  return { start: page.text("start"), goal: page.params.get("goal"), rails: page.flag("rails") };
}

/** @param {string} rows */
const cellsOf = (rows) => [...rows.replaceAll("/", "")];

/** @param {Page} page */
async function standing(page) {
  const { start: layout, goal, rails } = start(page);
  const moves = made(page).map((move) => [
    [...move][0],
    move.split(":").at(-1)?.split(",").map(Number),
  ]);
  if (moves.some(([, shift]) => !/^-?\d{1,4},-?\d{1,4}$/.test(String(shift))))
    throw new Refusal("this link has a move that can’t be read");
  /** @type {{ puzzle: { layout: string, goal: string | null, rails: boolean }, isSolved: boolean, shifts: Record<string, Shift[]> }} */
  const played = await rules({ of: "blocks", puzzle: { layout, goal, rails }, moves }, page);
  const cells = cellsOf(played.puzzle.layout);
  const width = [...played.puzzle.layout.split("/")[0]].length;
  admit(Math.max(width, cells.length / width), MOST_SIDE, "cells to a side");
  return { ...played, width, cells, goal: played.puzzle.goal ? cellsOf(played.puzzle.goal) : null };
}

/**
 * The shortest shift that brings a block onto a cell.
 * @param {Floor} floor
 * @param {string} block
 * @param {number} cell
 */
function shiftOnto({ cells, width, shifts }, block, cell) {
  const covers = (/** @type {Shift} */ [right, down]) =>
    cells[cell - right - down * width] === block;
  return shifts[block]?.find(covers);
}

/**
 * @param {Page} page
 * @param {string} block
 * @param {(floor: Floor) => Shift | undefined} choose
 * @param {boolean} staysHeld
 */
function slide(page, block, choose, staysHeld) {
  return page.act(async (now) => {
    const shift = choose(await standing(now));
    return shift ? { ...making(now, [`${block}:${shift}`]), held: staysHeld && block } : null;
  });
}

/**
 * @param {Page} page
 * @param {number} cell
 * @returns {Promise<import("../page.js").Changes | null>}
 */
async function tapped(page, cell) {
  const floor = await standing(page);
  const held = page.text("held");
  const tool = TOOLS.get(page.text("tool"));
  if (tool && tool.taps > 1 && !page.flag("mark")) return { mark: cell };
  if (tool) {
    const first = Number(page.text("mark", String(cell)));
    // If the edit is refused, the next tap starts another.
    page.note({ mark: null });
    const { cells, goal } = tool.edit(floor, first, cell);
    const rows = (/** @type {string[]} */ signs) =>
      upTo(signs.length / floor.width)
        .map((row) => signs.slice(row * floor.width, (row + 1) * floor.width).join(""))
        .join("/");
    return {
      ...FRESH,
      ...UNHELD,
      start: rows(cells),
      goal: goal && rows(goal),
      rails: floor.puzzle.rails,
    };
  }
  if (isBlock(floor.cells[cell])) return { held: floor.cells[cell] !== held && floor.cells[cell] };
  const shift = shiftOnto(floor, held, cell);
  if (held && !shift) throw new Refusal(`block ${held} can’t get there`);
  return shift ? { ...making(page, [`${held}:${shift}`]), held: null } : null;
}

/**
 * Lets a block follow the pointer to the nearest place that it can reach.
 * @param {Page} page
 * @param {Floor} floor
 * @param {string} block
 * @param {PointerEvent} down
 */
function drag(page, { shifts }, block, down) {
  const side = /** @type {HTMLElement} */ (down.currentTarget).getBoundingClientRect().width;
  const drawn = keyed(`block ${block}`);
  // The page may scroll while a block is held.
  const start = { x: down.pageX, y: down.pageY };
  const done = new AbortController();
  const nearest = (/** @type {PointerEvent} */ { pageX, pageY }) => {
    const miss = (/** @type {Shift} */ [right, below]) =>
      Math.hypot(pageX - start.x - right * side, pageY - start.y - below * side);
    return shifts[block].reduce((best, shift) => (miss(shift) < miss(best) ? shift : best), [0, 0]);
  };
  const follow = (/** @type {Shift} */ shift) =>
    drawn?.style.setProperty("translate", shift.map((it) => `${it * side}px`).join(" "));
  const drop = async (/** @type {PointerEvent} */ event) => {
    done.abort();
    const shift = event.type === "pointerup" ? nearest(event) : undefined;
    if (shift?.some(Boolean)) await slide(page, block, () => shift, false);
    follow([0, 0]);
  };
  const { signal } = done;
  addEventListener("pointermove", (event) => follow(nearest(event)), { signal });
  addEventListener("pointerup", drop, { signal });
  addEventListener("pointercancel", drop, { signal });
}

/**
 * A shape, as a square for each of its cells, which are joined where they meet.
 * @param {string[]} cells
 * @param {number} width
 * @param {string} block
 * @param {import("../dom.js").Props} props
 */
function shape(cells, width, block, props) {
  const own = upTo(cells.length).filter((cell) => cells[cell] === block);
  const column = (/** @type {number} */ cell) => cell % width;
  const row = (/** @type {number} */ cell) => Math.floor(cell / width);
  const square = (/** @type {number} */ cell) => {
    const isJoined = (/** @type {Shift} */ [right, down]) =>
      own.some((it) => column(it) === column(cell) + right && row(it) === row(cell) + down);
    const joins = Object.values(WAYS)
      .filter(([, step]) => isJoined(step))
      .map(([word]) => word);
    const place = { "--column": column(cell) - column(own[0]), "--row": row(cell) - row(own[0]) };
    return el("span", { class: `square ${joins.join(" ")}`, ...place }, cell === own[0] && block);
  };
  return el(
    "div",
    { "aria-hidden": true, "--column": column(own[0]), "--row": row(own[0]), ...props },
    own.map(square),
  );
}

/**
 * @param {Page} page
 * @param {Floor} floor
 */
function drawn(page, floor) {
  const { cells, width, goal, shifts } = floor;
  const held = page.text("held");
  const isEditing = TOOLS.has(page.text("tool"));
  const box = (/** @type {number} */ column, /** @type {number} */ row) => {
    const cell = row * width + column;
    const sign = cells[cell];
    const isOpen = sign === "." && shiftOnto(floor, held, cell);
    const kind = sign === "#" ? "wall" : isBlock(sign) ? "taken" : isOpen ? "open" : "empty";
    const says = isBlock(sign) ? `block ${sign}` : isOpen ? `open to ${held}` : kind;
    return button("", () => page.act((now) => tapped(now, cell)), {
      class: `${kind} ${page.text("mark") === String(cell) ? "marked" : ""}`,
      "aria-label": `Row ${row + 1}, column ${column + 1}: ${says}`,
      // A block of one cell takes two taps there.
      "data-repeats": isEditing && page.text("tool") === "draw",
      onpointerdown: isBlock(sign) && !isEditing && ((event) => drag(page, floor, sign, event)),
    });
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const way = ARROWS[event.key];
    if (!held || !(way || ["Enter", " ", "Escape"].includes(event.key))) return rove(event);
    event.preventDefault();
    if (way)
      return slide(
        page,
        held,
        (now) => now.shifts[held]?.find((it) => String(it) === String(way)),
        true,
      );
    keyed(`cell ${cells.indexOf(held)}`)?.focus();
    page.go(UNHELD, true);
  };
  const board = grid("blocks", [width, cells.length / width], box, { onkeydown });
  const named = [...new Set(goal?.filter(isBlock))];
  const kind = (/** @type {string} */ block) =>
    `block ${named.includes(block) ? "named" : ""} ${block === held ? "held" : ""}`;
  board.append(
    ...Object.keys(shifts).map((block) =>
      shape(cells, width, block, {
        class: kind(block),
        "data-key": `block ${block}`,
        "data-glide": `block ${block}`,
      }),
    ),
    ...named.map((block) =>
      shape(goal ?? [], width, block, { class: "target", "data-key": `target ${block}` }),
    ),
  );
  return board;
}

/**
 * A move as the engine writes it, such as `A:R2D`.
 * @param {string} move
 */
function journey(move) {
  const [block, path] = move.split(":");
  const legs = [...path.matchAll(/([LRUD])(\d*)/g)].map(([, way, cells]) => ({
    way: WAYS[way],
    cells: Number(cells || 1),
  }));
  const along = (/** @type {number} */ axis) =>
    legs.reduce((sum, { way, cells }) => sum + way[1][axis] * cells, 0);
  const words = legs.map(({ way, cells }) => `${way[0]} ${cells}`).join(", then ");
  return { block, words, move: `${block}:${along(0)},${along(1)}` };
}

/**
 * @param {Page} page
 * @param {Floor} floor
 */
function hint(page, { puzzle }) {
  return later(page, async (watch) => {
    const told = await answer("blocks solve", puzzle, watch, { explain: true });
    if (told.status !== "proved") return verdict(told);
    const journeys = String(told.result.moves).split(" ").map(journey);
    const [{ block, words }] = journeys;
    keyed(`block ${block}`)?.classList.add("hinted");
    const watchIt = () =>
      page.go({
        ...watching(
          page,
          journeys.map((it) => it.move),
        ),
        ...UNHELD,
        hint: null,
        tool: null,
      });
    return [
      verdict(told, `slide ${block} ${words}. From here: ${told.summary}`),
      button("Watch the solution", watchIt, { class: "main" }),
    ];
  });
}

/** @type {import("../page.js").View} */
export const blocksView = {
  title: "Blocks and cars",
  about: "Slide the red block to its outline, as in Klotski and Rush Hour. Or build your own.",
  async render(page) {
    const floor = await standing(page);
    const { puzzle, isSolved, width, cells } = floor;
    const blocks = made(page).map((move) => [...move][0]);
    const moves = counted(blocks.filter((block, at) => block !== blocks[at - 1]).length, "move");
    const restart = (/** @type {import("../page.js").Changes} */ changes) =>
      page.go({
        ...FRESH,
        ...UNHELD,
        start: puzzle.layout,
        goal: puzzle.goal,
        rails: puzzle.rails,
        ...changes,
      });
    const choose = (/** @type {string} */ chosen) => {
      const { start, goal, rails } = CLASSICS.find(({ name }) => name === chosen) ?? CLASSICS[0];
      return restart({ start, goal, rails });
    };
    const clear = (/** @type {string} */ size) =>
      page.act(() => {
        const [columns, rows] = flatSides(size, MOST_SIDE);
        return {
          ...FRESH,
          ...UNHELD,
          start: upTo(rows)
            .map(() => ".".repeat(columns))
            .join("/"),
          goal: null,
          rails: puzzle.rails,
          tool: "draw",
        };
      });
    const classic = CLASSICS.find((it) => it.start === start(page).start)?.name ?? "Your own";
    const tools = [...TOOLS].map(
      ([key, { name }]) => /** @type {[string, string]} */ ([key, name]),
    );
    const isHinted = page.flag("hint") && puzzle.goal && !isSolved && !page.flag("play");
    return stage(
      {
        puzzle: drawn(page, floor),
        standing: isSolved ? `Solved in ${moves}` : `${moves} made`,
        end: isSolved && "over",
        under: trail(page, { isWatched: true }),
        help:
          TOOLS.get(page.text("tool"))?.help ??
          "Drag a block. Or pick it, and then tap a dot or use the arrow keys.",
      },
      card(
        "How far is it?",
        toggle("Show a hint", page.flag("hint"), (hint) => page.go({ hint, play: null })),
        !puzzle.goal && el("p", { class: "quiet" }, "There is no goal yet. The editor sets one."),
        isHinted && hint(page, floor),
      ),
      card(
        "The puzzle",
        choice(
          "Puzzle",
          CLASSICS.map(({ name }) => name),
          classic,
          choose,
        ),
        choice("Editor", [["", "Off: play"], ...tools], page.text("tool"), (tool) =>
          page.go({ tool, ...UNHELD }, true),
        ),
        toggle("Cars: each moves only along its length", puzzle.rails, (rails) =>
          restart({ rails }),
        ),
        entry("An empty floor", `${width}x${cells.length / width}`, clear, "Clear"),
        gridEntry("Layout", puzzle.layout, (start) => restart({ start, goal: null, rails: false })),
        gridEntry("Goal", puzzle.goal ?? "", (goal) => restart({ goal })),
      ),
    );
  },
};
