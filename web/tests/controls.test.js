// The page as a learner uses it: by mouse, keyboard and touch, in both themes.
import assert from "node:assert/strict";
import { test } from "node:test";

import { placeOf, settled, shell, textOf, withPage } from "./browser.js";

/** @import {Page} from "playwright-core" */

/** @param {Page} page @param {string} command */
async function assertAnswers(page, command) {
  await settled(page);
  assert.equal(await textOf(page, "command"), command);
  assert.equal(await textOf(page, "answer"), shell(command));
}

test("the mouse points, places the piece and paints holes", () =>
  withPage("#n=8&k=4&row=0&col=0", async (page) => {
    await page.mouse.move(...(await placeOf(page, 8, 2, 4)));
    assert.equal(await textOf(page, "sum-title"), "Chance of being on 2,4 after 4 moves");
    await page.mouse.click(...(await placeOf(page, 8, 5, 2)));
    await assertAnswers(page, "knightwalk 8 4 5 2");

    await page.check("[value=paint]");
    await page.mouse.move(...(await placeOf(page, 8, 5, 0)));
    await page.mouse.down();
    await page.mouse.move(...(await placeOf(page, 8, 5, 6)));
    await page.mouse.up();
    await assertAnswers(page, "knightwalk 8 4 5 2 --hole 5,0..1 --hole 5,3..6");
    await page.mouse.click(...(await placeOf(page, 8, 5, 0)));
    await assertAnswers(page, "knightwalk 8 4 5 2 --hole 5,1 --hole 5,3..6");
    await page.click("#clear");
    await assertAnswers(page, "knightwalk 8 4 5 2");
  }));

test("the keyboard alone does the same", () =>
  withPage("#n=8&k=4&row=0&col=0", async (page) => {
    for (let i = 0; i < 20 && !(await page.$("#board:focus")); i++) {
      await page.keyboard.press("Tab");
    }
    for (const key of [
      "ArrowDown",
      "ArrowRight",
      "Enter",
      "ArrowRight",
      "h",
      "ArrowDown",
      "[",
      "[",
      "]",
    ]) {
      await page.keyboard.press(key);
    }
    await assertAnswers(page, "knightwalk 8 4 1 1 --hole 1,2");
    assert.match(await textOf(page, "spoken"), /^Chance of being on 2,2 after 3 moves: 0/);
  }));

test("typing a size keeps the start and the holes, and a bad one gets a message", () =>
  withPage("#n=8&k=4&row=6&col=7&holes=5,5", async (page) => {
    await page.fill("#rows", "");
    assert.ok(await page.isHidden("#problem"));
    await page.locator("#rows").pressSequentially("120");
    assert.match(await page.innerText("#message"), /1 to 100/);
    assert.equal(await textOf(page, "answer"), "no answer");
    await page.keyboard.press("Backspace");
    await assertAnswers(page, "knightwalk 12 4 6 7 --hole 5,5");
    await page.fill("#k", "3");
    await page.fill("#rows", "5");
    await assertAnswers(page, "knightwalk 5 3 4 4");
  }));

test("the moves can be stepped, scrubbed and played", () =>
  withPage("#n=8&k=3&row=0&col=0", async (page) => {
    for (const [button, move] of [
      ["back", 2],
      ["first", 0],
      ["back", 0],
      ["forward", 1],
      ["last", 3],
      ["forward", 3],
    ]) {
      await page.click(`#${button}`);
      assert.equal(await textOf(page, "position"), `Move ${move} of 3`);
    }
    await page.fill("#move", "2");
    assert.match(await textOf(page, "sum-title"), /after 2 moves/);
    await page.click("#play");
    await page.waitForSelector('#position:text("Move 3 of 3")');
    assert.equal(await textOf(page, "play"), "Play");
    await assertAnswers(page, "knightwalk 8 3 0 0");
  }));

test("a change during long work wins over it", () =>
  withPage("#n=60&k=1&row=7&col=9", async (page) => {
    for (const k of ["2000", "1999", "300"]) {
      await page.fill("#k", k);
    }
    await assertAnswers(page, "knightwalk 60 300 7 9");
    assert.match(await textOf(page, "sum-title"), /after 300 moves/);
  }));

test("a phone needs no sideways scrolling, and a tap places or inspects", () =>
  withPage(
    "#n=8&k=2000&row=0&col=0&view=survive",
    async (page) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
      await page.touchscreen.tap(...(await placeOf(page, 8, 3, 4)));
      await page.check("[value=inspect]");
      await page.touchscreen.tap(...(await placeOf(page, 8, 6, 1)));
      await assertAnswers(page, "knightwalk 8 2000 3 4");
      assert.match(await textOf(page, "sum-title"), /from 6,1$/);
    },
    { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true },
  ));

test("the board is redrawn for the theme, and lightness alone tells the likeliest square", () =>
  withPage("#n=8&k=0&row=3&col=3", async (page) => {
    const spots = [await placeOf(page, 8, 3.3, 3.3), await placeOf(page, 8, 6, 6)];
    for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
      await page.emulateMedia({ colorScheme });
      await page.waitForFunction(
        ({ places, sign }) => {
          const board = /** @type {HTMLCanvasElement} */ (document.getElementById("board"));
          const { left, top } = board.getBoundingClientRect();
          const [likely, empty] = places.map(
            ([x, y]) =>
              board.getContext("2d")?.getImageData(x - left, y - top, 1, 1).data[1] ?? NaN,
          );
          return sign * (likely - empty) > 150;
        },
        { places: spots, sign: colorScheme === "dark" ? 1 : -1 },
      );
    }
  }));
