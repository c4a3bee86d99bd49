// Opens dist/prevlen.html, from disk, in the Chromium that is on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export const address = new URL("../../../dist/prevlen.html", import.meta.url).href;

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** A Tab is the page as a person uses it. Closing it fails if the page threw, or asked for anything. */
export class Tab {
  faults = [];

  static async open(browser, options = {}, url = address, firstScript = "") {
    const tab = new Tab();
    const context = await browser.newContext({ locale: "en-US", permissions: ["clipboard-read", "clipboard-write"], ...options });
    context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || tab.faults.push(request.url()));
    tab.page = await context.newPage();
    tab.page.on("pageerror", (error) => tab.faults.push(error.message));
    tab.page.on("console", (message) => message.type() === "error" && tab.faults.push(message.text()));
    if (firstScript) await tab.page.addInitScript(firstScript);
    await tab.page.goto(url);
    await tab.idle();
    return tab;
  }

  idle = () => this.page.waitForSelector('body.ready[aria-busy="false"]');
  text = (selector = "#transcript") => this.page.locator(selector).textContent();
  last = (kind) => this.page.locator(`#transcript > .${kind}`).last().textContent();
  picture = () => this.page.locator("#picture svg").getAttribute("aria-label");

  async send(line) {
    await this.page.fill("#input", line);
    await this.page.press("#input", "Enter");
  }

  async enter(...lines) {
    for (const line of lines) {
      await this.send(line);
      await this.idle();
    }
  }

  async click(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.idle();
  }

  async choose(menu, option) {
    await this.page.selectOption(menu, option);
    await this.idle();
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }
}
