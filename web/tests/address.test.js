// The address: it holds the state, and nothing in it can harm the page.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";

import { follow, PAGE_FILE, settled, shell, textOf, withPage } from "./browser.js";

test("the page is under 200 KiB", () => assert.ok(statSync(PAGE_FILE).size < 200 * 1024));

const MARKUP = encodeURIComponent("<img src=x onerror=alert(1)>");
/** @type {[string, RegExp][]} */
const REFUSALS = [
  ["n=101", /^n cannot be “101”.* 1 to 100/],
  ["n=0", /^n cannot be “0”/],
  ["n=8x1000000000000000000000", /^n cannot be/],
  ["n=", /^n is empty/],
  ["n=%", /^n cannot be “%”/],
  ["k=2001", /^k cannot be “2001”.* 0 to 2000/],
  ["k=-1", /^k cannot be “-1”/],
  ["k=1.5", /^k cannot be “1.5”/],
  [`k=${"9".repeat(100000)}`, /^k cannot be “9{40}…”/],
  ["n=5&row=5", /^row cannot be “5”.* 0 to 4/],
  ["n=9x3&col=3", /^col cannot be “3”.* 0 to 2/],
  ["k=3&move=4", /^move cannot be “4”.* 0 to 3/],
  ["edge=bounce", /^edge cannot be “bounce”.*fall, legal, wait, wrap/],
  ["piece=dragon", /^unknown piece 'dragon'/],
  ["piece=king%00;ls", /^piece cannot be/],
  ["piece=rook&edge=wrap", /sliding piece/],
  ["holes=8,0", /^holes cannot be “8,0”.*7,7/],
  ["holes=0..99999999999,0", /^holes cannot be/],
  ["holes=3..1,0", /^holes cannot be “3..1,0”/],
  [`holes=${"1,1;".repeat(20000)}`, /at most 60000 characters/],
  ["holes=0..7,0..7", /whole board/],
  ["row=1&col=1&holes=1,1", /on a hole/],
  ["steps=3", /no setting “steps”/],
  ["__proto__=1", /no setting “__proto__”/],
  ...["n", "k", "row", "piece", "edge", "holes", "view"].map(
    (name) =>
      /** @type {[string, RegExp]} */ ([`${name}=${MARKUP}`, /<img src=x onerror=alert\(1\)>/]),
  ),
  [`${MARKUP}=1`, /no setting “<img/],
];

test("a bad value gets a message and no answer, and its text stays text", () =>
  withPage("", async (page) => {
    for (const [hash, message] of REFUSALS) {
      await follow(page, hash);
      assert.match(await page.innerText("#message"), message);
      assert.ok(await page.isHidden("#answer"));
      assert.equal(await page.locator("img").count(), 0);
    }
    await follow(page, "n=3&k=2&row=0&col=0");
    assert.equal(await page.innerText("#answer"), "0.0625");
    assert.ok(await page.isHidden("#problem"));
  }));

test("dropping a bad value keeps the rest", () =>
  withPage("#n=9&k=99999&row=2&col=7", async (page) => {
    await page.click("#repair");
    assert.equal(await textOf(page, "command"), "knightwalk 9 6 2 7");
  }));

test("the address follows the controls, and brings the same page back", () =>
  withPage("#n=9&k=11&row=2&col=7&holes=4,4", async (page) => {
    await page.fill("#cols", "10");
    await page.selectOption("#piece", "king+knight");
    await page.selectOption("#edge", "wrap");
    await page.check("[value=survive]");
    await page.click("#back");
    await page.waitForFunction(() => location.hash.endsWith("move=10"));
    assert.equal(
      new URL(page.url()).hash,
      "#n=9x10&k=11&row=2&col=7&piece=king+knight&edge=wrap&holes=4,4&view=survive&move=10",
    );
    await settled(page);
    const before = await page.innerText("#results");
    await page.reload();
    await settled(page);
    assert.equal(await page.innerText("#results"), before);
    assert.equal(await page.inputValue("#piece"), "king+knight");
  }));

test("work that would take too long is refused in words, and the next link works", () =>
  withPage("#n=100&k=2000&piece=queen&holes=3,4", async (page) => {
    assert.match(await page.innerText("#board-note"), /too much work for this page/);
    await follow(page, "n=9&k=11&row=2&col=7");
    assert.equal(await textOf(page, "answer"), shell("knightwalk 9 11 2 7"));
    assert.ok(await page.isHidden("#board-note"));
  }));
