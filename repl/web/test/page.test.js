import assert from "node:assert/strict";
import { readFile, stat } from "node:fs/promises";
import { after, test } from "node:test";
import { Tab, address, launch } from "./browser.js";

const browser = await launch();
after(() => browser.close());

async function open(t, options, url) {
  const tab = await Tab.open(browser, options, url);
  t.after(() => tab.close());
  return tab;
}

test("the file is under 5 MB", async () => assert.ok((await stat(new URL(address))).size < 5e6));

test("typed commands are answered and drawn", async (t) => {
  const tab = await open(t);
  await tab.enter("RPUSH k a 李四", "SADD s 1", "LRANGE k 0 -1");
  assert.equal(await tab.last("reply"), '1) "a"\n2) "李四"');
  assert.match(await tab.picture(), /"k" is a ziplist: 2 entries/);
  await tab.enter("LPUSH k z");
  await tab.click("Plain");
  assert.match(await tab.picture(), /\[ z \]\[ a \].*\n.*\n new\n/);
  await tab.choose("#key", { label: '"s"' });
  await tab.click("Bytes");
  assert.match(await tab.picture(), /intset/);
  await tab.choose("#version", "8");
  await tab.enter("OBJECT ENCODING k");
  assert.equal(await tab.last("reply"), '"listpack"');
});

test("the keyboard gives hints, completion and history, and is no trap", async (t) => {
  const tab = await open(t);
  const { keyboard } = tab.page;
  const press = (key) => keyboard.press(key).then(tab.idle);
  await tab.enter("RPUSH mylist a", "AUTH secret");
  await keyboard.type("LRANGE my");
  await press("Tab");
  assert.equal(await tab.page.inputValue("#input"), "LRANGE mylist ");
  assert.match(await tab.text("#hint"), /start stop/);
  await press("ArrowUp");
  assert.equal(await tab.page.inputValue("#input"), "RPUSH mylist a");
  await press("Escape");
  await press("Tab");
  assert.equal(await tab.page.evaluate(() => document.activeElement.id), "run");
});

test("the Enter of an input method runs nothing", async (t) => {
  const tab = await open(t);
  const devtools = await tab.page.context().newCDPSession(tab.page);
  await tab.page.keyboard.type("ECHO ");
  await devtools.send("Input.imeSetComposition", { text: "lie biao", selectionStart: 8, selectionEnd: 8 });
  await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await devtools.send("Input.insertText", { text: "列表" });
  await tab.page.keyboard.press("Enter");
  await tab.idle();
  assert.deepEqual(await tab.page.locator(".echo, .reply").allTextContents(), ["redis> ECHO 列表", '"列表"']);
});

for (const [locale, guess, score] of [["en-US", "C B A D E F", /Score: 5 of 5/], ["zh-CN", "C，B，A，D，E，F", /共 5 题，一次答对 5 题/]]) {
  test(`a whole lesson in ${locale}, across a reload`, async (t) => {
    const tab = await open(t, { locale });
    await tab.choose("#lesson", "walkthrough");
    await tab.enter("", "", guess, "", "RPOP mylist", ":skip", ":back");
    await tab.page.reload();
    await tab.idle();
    assert.match(await tab.text("#offer"), /LLEN mylist/);
    await tab.enter("", "", "X B A D E", "1", "", "B");
    assert.match(await tab.last("right"), score);
    assert.match(await tab.text('option[value="walkthrough"]'), /^✓.*5\/5/);
  });
}

test("every lesson plays without a problem", async (t) => {
  const tab = await open(t);
  for (const name of await tab.page.$$eval("#lesson option", (options) => options.slice(1, -1).map((o) => o.value))) {
    await tab.choose("#lesson", name);
    while (await tab.page.isVisible("#controls")) await tab.enter("");
    assert.deepEqual(await tab.page.locator(".problem, .error").allTextContents(), [], name);
    assert.match(await tab.last("right"), /Score: 0 of/);
  }
});

test("clients wait, and time out", async (t) => {
  const tab = await open(t);
  await tab.enter(":client ann", "BLPOP q 0", ":client bob", "RPUSH q job", "BLPOP q 0.2");
  assert.match(await tab.text(), /\[ann\] 1\) "q"/);
  await tab.page.getByText("[bob] (nil)").waitFor();
});

test("a link replays what was typed, and touches nothing stored", async (t) => {
  const author = await open(t);
  await author.enter('RPUSH k "a b" 100% 列表', "exit", "LPOP k");
  await author.click("Share");
  await author.page.locator(".link").waitFor();
  const link = await author.page.evaluate(() => navigator.clipboard.readText());
  const reader = await open(t, {}, link + encodeURIComponent(":learn walkthrough\nLLEN k"));
  assert.equal(await reader.last("reply"), "(integer) 2");
  assert.match(await reader.picture(), /"100%"/);
  assert.equal(await reader.page.evaluate(() => localStorage.length), 0);
  assert.match(await (await open(t, {}, `${address}#run=%zz`)).last("problem"), /damaged/);
});

test("markup in a value stays text", async (t) => {
  const markup = "</text></svg><img src=x onerror=alert(1)><b>&lt;";
  const tab = await open(t, {}, `${address}#run=${encodeURIComponent(`RPUSH '${markup}' '${markup}'\n:show '${markup}'\nKEYS *\n${markup}`)}`);
  assert.equal(await tab.last("reply"), `1) "${markup}"`);
  assert.match(await tab.text("#picture"), /<\/text>/);
  assert.equal(await tab.page.locator("img, b, parsererror").count(), 0);
});

for (const runaway of ['EVAL "while true do end" 0', "1000000000 PING", "BLPOP none 0"]) {
  test(`${runaway} is stopped, and the data stays`, async (t) => {
    const tab = await open(t);
    await tab.enter("RPUSH k a", "CONFIG SET busy-reply-threshold 0");
    await tab.send(runaway);
    await tab.click("Stop");
    assert.equal(await tab.page.getByText("(cancelled)").count(), 1);
    await tab.enter("LLEN k");
    assert.equal(await tab.last("reply"), "(integer) 1");
  });
}

test("memory is limited, and long output is folded", async (t) => {
  const tab = await open(t);
  await tab.enter("CONFIG SET maxmemory 0", "SETRANGE big 400000000 x");
  assert.match(await tab.last("error"), /OOM/);
  await tab.enter("EVAL \"for i = 1, 1000 do redis.call('RPUSH', 'k', i) end\" 0", "LRANGE k 0 -1");
  assert.doesNotMatch(await tab.last("reply"), /"1000"/);
  await tab.page.getByText("980 more lines").click();
  await tab.page.getByText('1000) "1000"').waitFor();
});

test("files are opened, dropped and saved", async (t) => {
  const tab = await open(t);
  const saved = async (name) => {
    const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.click(name)]);
    return readFile(await download.path(), "utf8");
  };
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click("Open…")]);
  await chooser.setFiles({ name: "a.redis", mimeType: "text/plain", buffer: Buffer.from("\ufeffRPUSH k 列表\r\n", "utf16le") });
  await tab.page.getByText("(integer) 1").waitFor();
  assert.match(await saved("Save data"), /RPUSH "?k"? "?列表/);
  assert.match(await saved("Save SVG"), /^<svg.*列表/s);

  const dataTransfer = await tab.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["# Mine\n\n# @predict How many?\nRPUSH k a b"], "mine.redis"));
    return transfer;
  });
  await tab.page.dispatchEvent("body", "drop", { dataTransfer });
  await tab.page.getByText("How many?").waitFor();
  await tab.enter("2");
  assert.match(await tab.last("right"), /Score: 1 of 1/);
});

test("a phone has the picture below, and nothing beyond its edge", async (t) => {
  const tab = await open(t, { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true });
  await tab.enter(`RPUSH k ${"x".repeat(200)} b c`, ":compare k");
  const [entry, picture] = await Promise.all(["#entry", "#picture svg"].map((part) => tab.page.locator(part).boundingBox()));
  assert.ok(picture.y > entry.y && picture.x + picture.width <= 360);
  assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), 360);
});
