// Opens the built page from its file in headless Chromium, and runs the native command beside it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @import {BrowserContextOptions, Page} from "playwright-core" */

const build = resolve(
  process.env.KNIGHTWALK_BUILD ?? fileURLToPath(new URL("../../build", import.meta.url)),
);
export const PAGE_FILE = resolve(build, "playground.html");

/** @param {string} line for the shell, which finds the built command first */
export const shell = (line) =>
  execFileSync("sh", ["-c", line], {
    encoding: "utf8",
    env: { ...process.env, PATH: `${build}:${process.env.PATH}` },
  }).trimEnd();

const launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? shell("command -v chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  });

/** Waits until the page has nothing more to work out. @param {Page} page */
export const settled = (page) =>
  page.waitForSelector('#results[aria-busy="false"]:not([hidden]), #problem:not([hidden])');

/**
 * Calls `use` with the page, and fails if the page reports an error or asks for another resource.
 * @param {string} hash @param {(page: Page) => Promise<void>} use @param {BrowserContextOptions} options
 */
export async function withPage(hash, use, options = {}) {
  const browser = await launch();
  const page = await browser.newPage({
    viewport: { width: 1280, height: 860 },
    offline: true,
    ...options,
  });
  const address = pathToFileURL(PAGE_FILE).href;
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    if (!request.url().startsWith(address) && !request.url().startsWith("blob:")) {
      faults.push(`asked for ${request.url()}`);
    }
  });
  try {
    await page.goto(address + hash);
    await settled(page);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
}

/** Follows a link within the open page. @param {Page} page @param {string} hash */
export async function follow(page, hash) {
  await page.evaluate(
    (target) =>
      new Promise((done) => {
        addEventListener("hashchange", () => done(undefined), { once: true });
        location.hash = target;
      }),
    hash,
  );
  await settled(page);
}

/** @param {Page} page @param {string} id */
export const textOf = async (page, id) => (await page.textContent(`#${id}`)) ?? "";

/** The middle of a square of an n x n board that fills its canvas, near enough for n up to 25.
 * @param {Page} page @param {number} n @param {number} row @param {number} col @returns {Promise<[number, number]>} */
export async function placeOf(page, n, row, col) {
  await page.locator("#board").scrollIntoViewIfNeeded();
  const box = await page.locator("#board").boundingBox();
  assert.ok(box);
  const axis = 22;
  const length = Math.min(box.width, box.height) - axis;
  /** @param {number} room @param {number} index */
  const along = (room, index) => Math.max(axis, (room - length) / 2) + ((index + 0.5) * length) / n;
  return [box.x + along(box.width, col), box.y + along(box.height, row)];
}
