// Sends what a button names to the daemon, and shows the HTML that comes back.
import { play, stop } from "./sound.js";

/**
 * @typedef {Record<string, string | number | boolean>} Values
 * @typedef {{ status: string, code: string, html: string, title: string, question_id: string | null }} Reply
 */

/** @type {Record<string, [string, Values]>} what each address shows first, and after each answer */
const SCREENS = {
  today: ["plan", {}],
  study: ["step", { listening: true }],
  "study/mistakes": ["step", { mistakes: true }],
  read: ["next", { skill: "reading" }],
  listen: ["next", { skill: "listening" }],
  mock: ["mocks", {}],
  library: ["learn", { list: true }],
  progress: ["charts", {}],
};

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement | null} */ (document.getElementById(id));
/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
const address = () => (Object.hasOwn(SCREENS, location.hash.slice(1)) ? location.hash.slice(1) : "today");
const screen = () => address().replace(/\/.*/, "");
const side = /** @type {HTMLDialogElement} */ (part("side"));

let newest = 0;
let busy = false;
let anyway = false;
let deadline = 0;
/** @type {string | null} */
let shown = null;
/** @type {EventSource | null} */
let agents = null;

/**
 * @param {string} command
 * @param {Values} values
 * @returns {Promise<Reply | null>} null if the room has closed
 */
async function call(command, values) {
  const body = JSON.stringify({ screen: screen(), arguments: values });
  const request = { method: "POST", headers: { "content-type": "application/json" }, body };
  const reply = await fetch(`/do/${command}`, request).catch(() => null);
  part("trouble").hidden = Boolean(reply?.ok);
  return reply?.ok ? reply.json() : null;
}

/** @param {string} text */
function tell(text) {
  part("notice").textContent = text;
  document.title = text ? `● ${text}` : "jp-trainer";
}

function tick() {
  const clock = document.getElementById("clock");
  if (!clock) return;
  const left = Math.max(0, Math.round((deadline - Date.now()) / 1000));
  clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}

/** @param {Reply} reply */
function showView(reply) {
  stop();
  const sameText = all(".text")[0]?.textContent;
  part("view").innerHTML = reply.html;
  shown = reply.question_id;
  deadline = Date.now() + 1000 * Number(document.getElementById("clock")?.dataset.seconds);
  tick();
  if (!sameText || sameText !== all(".text")[0]?.textContent) scrollTo(0, 0);
  (all("[data-focus]")[0] ?? part("view")).focus({ preventScroll: true });
  const resume = all("[data-at-once]")[0];
  if (resume) queueMicrotask(() => void send(resume, {}));
}

/**
 * @param {Reply} reply
 * @param {HTMLElement} source
 */
function showVerdict(reply, source) {
  part("verdict").innerHTML = reply.html;
  if (reply.code === "invalid_answer") return all("#verdict .actions")[0]?.remove();
  stop();
  const key = all(".verdict")[0]?.dataset.keyNumber;
  for (const control of all("#answering :is(button, input), .player button")) {
    control.setAttribute("disabled", "");
    if (key && control.dataset.key === key) control.classList.add("right");
    else if (control === source && key) control.classList.add("wrong");
  }
  all("#answering .actions")[0]?.remove();
  part("view").focus({ preventScroll: true });
  all("#verdict h2")[0]?.scrollIntoView({ block: "nearest" });
  if (screen() === "listen") void call("next-sound", {});
}

/**
 * @param {string} command
 * @param {Values} values
 */
async function show(command, values) {
  const mine = ++newest;
  part("view").setAttribute("aria-busy", "true");
  const reply = await call(command, values);
  if (mine !== newest) return;
  if (reply) {
    tell(reply.title);
    showView(reply);
  }
  part("view").removeAttribute("aria-busy");
}

function onward() {
  if (agents) return show("watch", {});
  const [command, values] = SCREENS[address()] ?? ["plan", {}];
  return show(command, command === "step" ? { ...values, anyway } : values);
}

/**
 * @param {HTMLElement} source
 * @param {Values} typed
 */
async function send(source, typed) {
  const { do: command = "", into = "view", confirm: question } = source.dataset;
  if (question && !confirm(question)) return;
  const values = { ...JSON.parse(source.dataset.arguments ?? "{}"), ...typed };
  if (command === "answer" && field("guessed")?.checked) values.guessed = true;
  anyway ||= Boolean(values.anyway);
  if (into === "view") return show(command, values);
  const reply = await call(command, values);
  if (!reply) return;
  if (into === "verdict") showVerdict(reply, source);
  else if (into === "onward") await onward();
  else if (into === "self" && reply.status === "ok") source.outerHTML = reply.html;
  else showDetail(reply);
}

/** @param {Reply | null} reply */
function showDetail(reply) {
  if (!reply) return;
  part("detail").innerHTML = reply.html;
  all("#detail [data-onward]")[0]?.remove();
  if (!side.open) side.showModal();
}

/** @param {HTMLElement} source */
async function hear(source) {
  const { sound, parts, line } = source.dataset;
  const base = `/sound/${sound}?speed=${field("speed")?.value ?? 1}`;
  const urls = line ? [`${base}&line=${line}`] : Array.from({ length: Number(parts) }, (_, n) => `${base}&part=${n}`);
  source.toggleAttribute("disabled", !line);
  try {
    await play(urls, (played) => line || all(".player progress")[0]?.setAttribute("value", String(played)));
  } catch (problem) {
    source.removeAttribute("disabled");
    if (problem instanceof Error && problem.name !== "AbortError") part("notice").textContent = problem.message;
  }
}

/** A verdict or a lesson stays until the learner goes on. */
async function agentsChanged() {
  const reading = all(".verdict, #lesson").length > 0;
  const reply = await call("watch", { ask: !reading });
  if (!reply || !agents) return;
  tell(reply.title);
  const stillReading = reading || busy || all(".verdict, #lesson").length > 0;
  if (!stillReading && (reply.question_id !== shown || !shown)) showView(reply);
}

/** @param {boolean} on */
function follow(on) {
  agents?.close();
  agents = on ? new EventSource("/follow") : null;
  agents?.addEventListener("message", agentsChanged);
  agents?.addEventListener("error", () => part("trouble").removeAttribute("hidden"));
}

function enter() {
  const tools = /** @type {HTMLTemplateElement | null} */ (document.getElementById(`tools-${screen()}`));
  part("tools").replaceChildren(tools?.content.cloneNode(true) ?? "");
  part("view").replaceChildren();
  for (const link of all("nav a")) link.ariaCurrent = link.getAttribute("href") === `#${screen()}` ? "page" : null;
  for (const box of ["following", "ruby"].map(field)) if (box) box.checked = localStorage.getItem(box.id) === "true";
  follow(Boolean(field("following")?.checked));
  anyway = false;
  void onward();
}

/** One thing at a time, so that a key pressed twice cannot answer the next question too.
 * @param {() => Promise<unknown>} work */
async function alone(work) {
  if (busy) return;
  busy = true;
  await work().finally(() => {
    busy = false;
  });
}

document.addEventListener("click", (event) => {
  const clicked = /** @type {HTMLElement} */ (event.target);
  const source = /** @type {HTMLElement | null} */ (clicked.closest("button, [data-word]"));
  if (clicked === side || source?.hasAttribute("data-close")) side.close();
  else if (source?.dataset.do) void alone(() => send(source, {}));
  else if (source?.hasAttribute("data-onward")) void alone(onward);
  else if (source?.dataset.sound) void hear(source);
  else if (source?.dataset.word && all("[data-settled]").length)
    void call("show", { word: source.dataset.word }).then(showDetail);
  else if (source?.hasAttribute("data-reveal")) {
    part("lesson").remove();
    part("question").hidden = false;
    (all("[data-focus]")[0] ?? part("view")).focus();
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  void alone(() => send(form, /** @type {Values} */ (Object.fromEntries(new FormData(form)))));
});

document.addEventListener("change", (event) => {
  const box = /** @type {HTMLInputElement} */ (event.target);
  if (!["following", "ruby"].includes(box.id)) return;
  localStorage.setItem(box.id, String(box.checked));
  if (box.id === "following") enter();
});

document.addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const typing = target.matches("textarea, select, input:not([type=checkbox])");
  const pressing = event.key === "Enter" && target.matches("a, button, summary");
  if (typing || pressing || side.open || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.normalize("NFKC");
  const control = all("[data-key]:not([disabled])").find((each) => each.dataset.key === key && each.checkVisibility());
  if (!control) return;
  event.preventDefault();
  control.click();
});

addEventListener("hashchange", enter);
setInterval(tick, 1000);
enter();
