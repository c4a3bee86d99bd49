// Prints the page's row of docs/performance.md.
import { Tab, launch } from "./browser.js";

const median = (figures) => figures.toSorted((a, b) => a - b)[figures.length >> 1].toFixed(1);

// These run in the page. A wait ends when the frame that shows the update has been drawn.
function watch() {
  window.shown = () => new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector('body.ready[aria-busy="false"]')) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }).observe(document, { subtree: true, attributes: true });
  });
  window.firstPrompt = window.shown();
}

async function reply(line) {
  const start = performance.now();
  document.querySelector("#input").value = line;
  document.querySelector("#run").click();
  return (await window.shown()) - start;
}

const starts = [];
const replies = { "first reply": [], "reply on a short list": [], "reply on a list of 100,000": [] };
for (let round = 0; round < 5; round++) {
  const browser = await launch();
  const tab = await Tab.open(browser, {}, undefined, watch);
  const time = async (name, line) => replies[name].push(await tab.page.evaluate(reply, line));
  starts.push(await tab.page.evaluate(() => window.firstPrompt));
  await time("first reply", "RPUSH k a b c");
  for (let i = 0; i < 10; i++) await time("reply on a short list", `RPUSH k item${i}`);
  await tab.enter("EVAL \"for i = 1, 100000 do redis.call('RPUSH', 'long', i) end\" 0");
  for (let i = 0; i < 10; i++) await time("reply on a list of 100,000", `RPUSH long item${i}`);
  await browser.close();
}
console.log(`| first prompt, in a new browser | ${median(starts)} |`);
for (const [name, figures] of Object.entries(replies)) console.log(`| ${name}, with its picture | ${median(figures)} |`);
