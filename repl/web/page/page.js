// The page only shows what the Go program in its worker says. Text goes into it
// as text; the only markup is the SVG that package draw has escaped.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`#${id} is missing`);
  return found;
}

/** @param {string} id */
const part = (id) => element(id, HTMLElement);
/** @param {string} id */
const menu = (id) => element(id, HTMLSelectElement);

const input = element("input", HTMLTextAreaElement);
const file = element("file", HTMLInputElement);
const transcript = part("transcript");

// Storage. A browser may refuse it, and then the page only forgets.

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
function stored(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`prevlen.${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {object | string} value
 */
function store(name, value) {
  try {
    localStorage.setItem(`prevlen.${name}`, JSON.stringify(value));
  } catch {
    // It is full, or switched off.
  }
}

// The worker.

/** @type {Worker} */
let worker;
/** @type {Record<string, string>} */
let labels = {};
let pending = 0; // requests that are not done
let busyTimer = 0;
let stopTimer = 0;

function startWorker() {
  worker = new Worker(URL.createObjectURL(new Blob([part("worker").textContent], { type: "text/javascript" })));
  worker.onmessage = ({ data }) => apply(JSON.parse(data));
  worker.onerror = () => labels.crashed && restartWorker();
  worker.postMessage(part("program").textContent);
}

function restartWorker() {
  worker.terminate();
  setPending(0);
  startWorker();
  show([{ kind: "problem", text: labels.crashed }]);
  send("redraw");
}

/**
 * @param {string} action
 * @param {string} text
 * @param {Uint8Array} bytes
 */
function send(action, text = "", bytes = new Uint8Array()) {
  const request = JSON.stringify({
    do: action,
    text,
    language: menu("language").value,
    columns: columnsOf(transcript),
    pictureColumns: columnsOf(part("picture")),
    progress: stored("progress", {}),
  });
  worker.postMessage({ request, bytes });
  if (action !== "stop") setPending(pending + 1);
}

/** @param {HTMLElement} box */
function columnsOf(box) {
  const cell = 0.602 * parseFloat(getComputedStyle(box).fontSize);
  return Math.floor(box.clientWidth / cell) - 5;
}

/** @param {number} count */
function setPending(count) {
  pending = count;
  document.body.ariaBusy = String(count > 0);
  clearTimeout(busyTimer);
  clearTimeout(stopTimer);
  /** @param {boolean} busy */
  const offerStop = (busy) => {
    if (!busy && document.activeElement === part("stop")) input.focus();
    part("stop").hidden = !busy;
    part("run").hidden = busy;
  };
  if (count > 0) busyTimer = setTimeout(offerStop, 150, true);
  else offerStop(false);
}

// A command stops when it next looks. If it never does, the worker is replaced.
function stop() {
  send("stop");
  clearTimeout(stopTimer);
  stopTimer = setTimeout(restartWorker, 15_000);
}

// Showing updates.

/** @param {Update} update */
function apply(update) {
  if (update.progress) store("progress", update.progress);
  if (update.history) remember(update.history);
  if (update.clear) transcript.replaceChildren();
  if (update.menus) showMenus(update.menus);
  if (update.state) showState(update.state);
  if (update.blocks) show(update.blocks);
  if (update.typing) showTyping(update.typing);
  if (update.download) download(update.download.name, update.download.text);
  if (update.script) share(update.script);
  if (update.done) setPending(pending - 1);
  if (update.state) scrollToEnd();
}

/**
 * @param {string} tag
 * @param {string} text
 */
const textElement = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @param {Block} block */
function render(block) {
  const box = textElement("div", block.svg ? "" : block.text);
  box.className = block.kind;
  if (block.svg) {
    const image = new DOMParser().parseFromString(block.svg, "image/svg+xml").documentElement;
    image.ariaLabel = block.text;
    image.style.width = `${Number(image.getAttribute("width")) / Number(image.getAttribute("font-size"))}em`;
    box.append(image);
  }
  if (block.rest) {
    const { rest } = block;
    const fold = box.appendChild(document.createElement("details"));
    fold.append(textElement("summary", block.more ?? ""));
    fold.addEventListener("toggle", () => fold.append(rest), { once: true });
  }
  return box;
}

/** @param {Block[]} blocks */
function show(blocks) {
  const mostBlocks = 1000;
  transcript.append(...blocks.map(render));
  while (transcript.childElementCount > mostBlocks) transcript.firstElementChild?.remove();
  scrollToEnd();
}

function scrollToEnd() {
  transcript.scrollTop = transcript.scrollHeight;
}

/**
 * Options are replaced only if they differ, so that an open menu stays as it is.
 * @param {string} id
 * @param {Choice[]} choices
 */
function fill(id, choices) {
  const spelling = JSON.stringify(choices);
  if (menu(id).dataset.choices === spelling) return;
  menu(id).dataset.choices = spelling;
  menu(id).replaceChildren(...choices.map((choice) => new Option(choice.label, choice.value)));
}

/** @param {Menus} menus */
function showMenus(menus) {
  labels = menus.labels;
  document.documentElement.lang = menu("language").selectedOptions[0].lang;
  for (const box of document.querySelectorAll("[data-text]")) box.textContent = labels[box.getAttribute("data-text") ?? ""];
  for (const box of document.querySelectorAll("[data-name]")) box.ariaLabel = labels[box.getAttribute("data-name") ?? ""];
  fill("lesson", [...menus.lessons, { value: "/", label: labels.lessonFile }]);
  fill("version", menus.versions);
  if (document.body.classList.contains("ready")) return;
  document.body.classList.add("ready");
  input.focus();
}

let lesson = ""; // the one under way

/** @param {State} state */
function showState(state) {
  if (state.lesson !== lesson) store("lesson", state.lesson);
  lesson = state.lesson;
  menu("lesson").value = lesson;
  if (menu("lesson").selectedIndex < 0) menu("lesson").value = "/";
  menu("version").value = state.version;
  part("prompt").textContent = state.prompt;
  part("offer").textContent = state.offer;
  part("controls").hidden = lesson === "";
  fill("key", (state.keys ?? []).map((label, index) => ({ value: String(index), label })));
  menu("key").selectedIndex = state.key;
  menu("key").disabled = !state.keys;
  part("plain").ariaPressed = String(state.plain);
  part("bytes").ariaPressed = String(!state.plain);
  element("svg", HTMLButtonElement).disabled = state.key < 0;
  part("picture").replaceChildren(render(state.picture));
}

// The prompt.

/** @type {string[]} */
const history = stored("history", []);
let recalled = history.length;
let draft = ""; // what was being typed before the up arrow

/** @param {string} line */
function remember(line) {
  const mostLines = 200;
  const longest = 10_000;
  if (line.trim() && line !== history.at(-1) && line.length < longest) history.push(line);
  history.splice(0, history.length - mostLines);
  recalled = history.length;
  store("history", history);
}

/** @param {number} step */
function recall(step) {
  if (recalled === history.length) draft = input.value;
  recalled = Math.min(Math.max(recalled + step, 0), history.length);
  type(history[recalled] ?? draft);
}

/** @param {string} text */
function type(text) {
  input.value = text;
  edited();
}

function edited() {
  part("typed").textContent = input.value;
  part("hint").textContent = "";
  part("choices").textContent = "";
  if (input.value && !input.value.includes("\n")) send("hint", input.value);
}

const head = () => input.value.slice(0, input.selectionStart);

/** @param {Typing} typing */
function showTyping(typing) {
  if (typing.head !== head()) return; // typing has gone on
  if (typing.completed !== typing.head) input.setRangeText(typing.completed, 0, typing.head.length, "end");
  part("typed").textContent = input.value;
  part("hint").textContent = typing.completed === input.value ? typing.hint : "";
  if (typing.choices) part("choices").textContent = typing.choices.join("  ");
}

function submit() {
  send("line", input.value);
  type("");
}

/**
 * @param {KeyboardEvent} event
 * @returns {(() => void) | false}
 */
function actionFor({ key, shiftKey, ctrlKey, altKey, metaKey }) {
  const tail = input.value.slice(input.selectionEnd);
  if (ctrlKey && key === "c") return pending > 0 && input.selectionStart === input.selectionEnd && stop;
  if (shiftKey || ctrlKey || altKey || metaKey) return false;
  if (key === "Enter") return submit;
  if (key === "Escape") return pending > 0 && !input.value ? stop : () => type("");
  if (key === "Tab") return input.value !== "" && (() => send("complete", head()));
  if (key === "ArrowUp") return !head().includes("\n") && (() => recall(-1));
  if (key === "ArrowDown") return !tail.includes("\n") && (() => recall(1));
  return false;
}

input.oninput = edited;
input.addEventListener("keydown", (event) => {
  // These keys belong to an input method. Safari ends composing before its Enter, and says so only by the code.
  if (event.isComposing || event.keyCode === 229) return;
  const action = actionFor(event);
  if (action) {
    event.preventDefault();
    action();
  }
});

/**
 * A click on a button leaves the focus at the prompt, and so a phone's keyboard open.
 * @param {HTMLElement} button
 * @param {() => void} action
 */
function onPress(button, action) {
  button.onmousedown = (event) => event.preventDefault();
  button.onclick = action;
}

onPress(part("run"), submit);
onPress(part("stop"), stop);
onPress(part("tab"), () => send("complete", head()));
onPress(part("up"), () => recall(-1));

// Files and links.

/**
 * @param {string} action
 * @param {File | undefined} chosen
 */
async function open(action, chosen) {
  const mostRead = 32 << 20; // more than the Go program takes, so it can say why not
  if (chosen) send(action, chosen.name, new Uint8Array(await chosen.slice(0, mostRead).arrayBuffer()));
  file.value = "";
  input.focus();
}

/** @param {string} action */
function pickFile(action) {
  file.onchange = () => open(action, file.files?.[0]);
  file.click();
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} script */
async function share(script) {
  const link = `${location.href.split("#")[0]}#run=${encodeURIComponent(script)}`;
  let text = labels.copied;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    text = labels.notCopied; // as on a host without HTTPS
  }
  show([{ kind: "note", text }, { kind: "link", text: link }]);
}

const isLink = () => location.hash.startsWith("#run=");

// The Go program decodes the link, since a script may hold any bytes.
function followLink() {
  if (isLink()) send("link", location.hash.slice("#run=".length));
}

document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  const dropped = event.dataTransfer?.files[0];
  if (!dropped) return;
  event.preventDefault();
  open("file", dropped);
};

// Menus and buttons.

for (const button of document.querySelectorAll("button")) {
  const action = button.dataset.do;
  if (action) onPress(button, () => send(action, button.value));
}
part("open").onclick = () => pickFile("file");
menu("key").onchange = () => send("key", menu("key").value);
menu("version").onchange = () => send("version", menu("version").value);
menu("language").onchange = () => {
  store("language", menu("language").value);
  send("language");
};
menu("lesson").onchange = () => {
  const { value } = menu("lesson");
  if (value === "/") pickFile("lessonFile");
  send(value === "/" ? "redraw" : "lesson", value);
  input.focus();
};
window.onhashchange = followLink;
window.onresize = () => pending === 0 && send("redraw");

menu("language").value = stored("language", navigator.language.startsWith("zh") ? "zh" : "en");
startWorker();
send("start", isLink() ? "" : stored("lesson", ""));
followLink();
