// The page's values against the native command's.
import assert from "node:assert/strict";
import { test } from "node:test";

import { follow, shell, textOf, withPage } from "./browser.js";

/** @import {Page} from "playwright-core" */

/** Both sides may be a unit out in the twelfth digit, when different methods answer.
 * @param {string} shown @param {string} expected */
function assertSameValue(shown, expected) {
  const [[a, aPower = 0], [b, bPower = 0]] = [shown, expected].map((text) =>
    text.split("e").map(Number),
  );
  assert.ok(
    shown !== "" && Math.abs(a * 10 ** (aPower - bPower) - b) <= 2e-11 * b,
    `${shown} is not ${expected}`,
  );
}

const ANSWERS = {
  "#n=3&k=2&row=0&col=0": "knightwalk 3 2 0 0",
  "#n=1&k=0&row=0&col=0": "knightwalk 1 0 0 0",
  "#n=3&k=1&row=1&col=1": "knightwalk 3 1 1 1",
  "#n=8&k=2000&row=0&col=0": "knightwalk 8 2000 0 0",
  "#n=4&k=2000&row=0&col=1": "knightwalk 4 2000 0 1",
  "#n=25&k=100&row=12&col=12": "knightwalk 25 100 12 12",
  "#n=100&k=2000&row=30&col=17&holes=40..42,0..70": "knightwalk 100 2000 30 17 --hole 40..42,0..70",
  "#n=5x12&k=9&row=4&col=11&piece=king+knight": "knightwalk 5x12 9 4 11 --piece king+knight",
  "#n=9&k=5&row=4&col=4&piece=1%2C3": "knightwalk 9 5 4 4 --piece 1,3",
  "#n=6&k=30&row=0&col=0&edge=wrap&holes=2,2;3,2;5,0..3":
    "knightwalk 6 30 0 0 --edge wrap --hole 2..3,2 --hole 5,0..3",
  "#n=6&k=7&row=0&col=0&piece=rook": "knightwalk 6 7 0 0 --piece rook",
};

test("a link opens on the answer that its command prints", () =>
  withPage("#n=9&k=11&row=2&col=7", async (page) => {
    assert.equal(await textOf(page, "answer"), shell("knightwalk 9 11 2 7"));
    for (const [hash, command] of Object.entries(ANSWERS)) {
      await follow(page, hash);
      assert.equal(await textOf(page, "command"), command);
      assert.equal(await textOf(page, "answer"), shell(command));
    }
  }));

/** The rows of the sum on show: sign, chance, value and square. @param {Page} page */
const sumRows = (page) =>
  page.$$eval("#terms tr", (rows) =>
    rows.map((row) => [...row.children].map((cell) => cell.textContent ?? "")),
  );

/** @param {string} command */
const boardOf = (command) =>
  shell(command)
    .split("\n")
    .map((line) => line.split(" "));

/** @param {string[][]} rows @param {string[][]} before the board of one move earlier @param {string} value */
function assertSum(rows, before, value) {
  let sum = 0;
  for (const [, chance, term, square] of rows.slice(0, -1)) {
    const [weight, total] = chance.match(/\d+/g)?.map(Number) ?? [];
    const [row, col] = square.match(/\d+/g)?.map(Number) ?? [];
    assertSameValue(term, square === "off the board" ? "0" : before[row][col]);
    sum += (weight / total) * Number(term);
  }
  assertSameValue(rows[rows.length - 1][2], value);
  assertSameValue(`${sum}`, value);
}

for (const walk of [
  "edge=fall",
  "edge=legal",
  "edge=wait",
  "edge=wrap",
  "piece=king",
  "piece=queen",
]) {
  test(`with ${walk}, every square of both views has the command's value and a sum that adds up`, () =>
    withPage("", async (page) => {
      const options = `--board 3x4 --hole 1,2 --${walk.replace("=", " ")}`;
      for (const [view, question] of Object.entries({
        where: "where --from 0,0",
        survive: "--from each",
      })) {
        await follow(page, `#n=3x4&k=9&move=4&row=0&col=0&holes=1,2&${walk}&view=${view}`);
        const [before, now] = [3, 4].map((k) =>
          boardOf(`knightwalk ${question} ${options} -k ${k}`),
        );
        for (const line of now) {
          for (const value of line) {
            if (value === "#") {
              assert.match(await textOf(page, "sum-title"), /is a hole/);
            } else {
              assertSum(await sumRows(page), before, value);
            }
            await page.press("#board", "ArrowRight");
          }
          await page.press("#board", "Shift+ArrowLeft");
          await page.press("#board", "ArrowDown");
        }
      }
    }));
}

test("a board whose values lie further apart than a double's range is still right", () =>
  withPage("#n=16&k=1000&row=0&col=0&view=survive&holes=3..4,0..4;0..2,3..4", async (page) => {
    const rows = await sumRows(page);
    assertSameValue(rows[rows.length - 1][2], shell(await textOf(page, "command")));
  }));

test("the curve follows the command's range", () =>
  withPage("#n=6&k=4&row=1&col=0&move=0", async (page) => {
    for (const line of shell("knightwalk 6 0..4 1 0").split("\n")) {
      const [k, chance] = line.split("\t");
      assert.match(await textOf(page, "remaining"), new RegExp(` ${k} moves?: ${chance}$`));
      await page.click("#forward");
    }
  }));
