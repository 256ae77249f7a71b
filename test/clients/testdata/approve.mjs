// @ts-check
// A person follows the link that the assistant gave them, and approves in the tab that the server opens.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";

const [executablePath, link, tabsFile, sentence] = process.argv.slice(2);

/** @returns {string[]} The addresses that the server has opened. */
const tabs = () => readFileSync(tabsFile, "utf8").trim().split("\n");

const browser = await chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(link);
  const before = tabs().length;
  await page.getByRole("button", { name: "Open in my browser" }).click();
  await page.getByRole("button", { name: "Open it again" }).waitFor();
  while (tabs().length === before) await setTimeout(50);

  await page.goto(tabs()[before]);
  assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), sentence);
  await page.getByRole("button", { name: "Approve", exact: true }).click();
  await page.getByRole("heading", { name: "Approved", exact: true }).waitFor();
} finally {
  await browser.close();
}
