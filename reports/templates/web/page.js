// A player's page: its parts, and what passes between them.
import { questionsShown } from "./answers.js";
import { drawPlans } from "./arrows.js";
import { liveBoard } from "./board.js";
import { button, make, money, redraw } from "./dom.js";
import { Draft } from "./draft.js";
import { Filling } from "./forms.js";
import { handoverShown } from "./handover.js";
import { Ordering } from "./units.js";

const MOVES = "Moves", TYPED = "Typed";
const find = (selector) => document.querySelector(selector);
const source = find("#data").textContent, packed = new Blob([Uint8Array.from(atob(source), (x) => x.charCodeAt(0))]);
const data = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();
const version = [...source].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) | 0, 0);
const draft = new Draft(data, version), book = data.book;
const ordering = book && new Ordering(draft, draw);
const holder = find(".iw-map"), board = holder && liveBoard(holder, tapped);
let part = "news", tab = book?.units.length ? MOVES : book?.tabs[0]?.title ?? TYPED, filling = null;

function tapped(area, slot) {
  if (!book) return;
  if (part === "orders" && filling?.tapped(area)) return;
  if (ordering.tapped(area, slot)) {
    [tab, filling] = [MOVES, null];
    open("orders");
  }
}

function turnTo(title, form = book.tabs.find((each) => each.title === title)?.forms[0]) {
  [tab, filling, ordering.unit, draft.notice] = [title, form ? new Filling(draft, form, draw) : null, null, ""];
  draw();
}

function typedShown() {
  const box = make("textarea", { name: TYPED, ariaLabel: TYPED, rows: 6, value: draft.typed });
  box.oninput = () => { draft.typed = box.value; draft.keep(); drawFooter(); };
  return [make("p.hint", {}, "One order a line. These are not checked or priced here; your receipt will say how they were read."), box];
}

function ordersShown() {
  const titles = [book.units.length && MOVES, ...book.tabs.map((each) => each.title), TYPED].filter(Boolean);
  const forms = book.tabs.find((each) => each.title === tab)?.forms ?? [];
  if (forms.length && !filling) filling = new Filling(draft, forms[0], draw);
  const listed = draft.orders.filter((order) => tab !== MOVES || !order.verb);
  const row = (order) => make("li", {}, make("code", {}, order.line), order.price > 0 && make("span.faint", {}, money(order.price)),
    Object.assign(button("✕", () => draft.remove(order), ".quiet"), { ariaLabel: `Take out ${order.line}`, name: order.line }));
  return [
    make("div.tabs", {}, titles.map((title) => button(title === "Units" ? "Retreats…" : title, () => turnTo(title), ".tab", title === tab))),
    draft.notice && make("p.said", {}, draft.notice),
    forms.length > 0 && make("div.chips.menu", {}, forms.map((form) => button(form.title, () => turnTo(tab, form), ".chip", form === filling.form))),
    make("div.work", {}, tab === MOVES ? ordering.shown() : tab === TYPED ? typedShown() : filling.shown()),
    listed.length > 0 && make("div.written", {}, make("h3", {}, tab === MOVES ? "Also in your Return" : "In your Return"), make("ul", {}, listed.map(row))),
  ];
}

function drawFooter() {
  const count = book ? draft.orders.length : Object.keys(draft.answers).length, left = book && draft.left();
  const state = draft.sent && draft.sent === draft.text ? "handed over" : "not sent yet";
  const next = part === "news" || part === "realm" ? ["orders", book ? "Give orders" : "Answer"] : part === "orders" && ["send", "Review and send"];
  redraw(find("footer"),
    make("span", {}, book && book.most + book.left !== 0 && make(left < 0 ? "b.bad" : "b", {}, `${money(left)} left`),
      make("small", {}, `${count} ${book ? "order" : "answer"}${count === 1 ? "" : "s"}, ${state}`)),
    next && button(next[1], () => open(next[0]), ".primary"));
}

function draw() {
  redraw(find("#orders"), book ? ordersShown() : questionsShown(draft, draw));
  drawFooter();
  const active = part === "orders" && book && (filling ?? ordering);
  board?.light(active ? active.lit : [], active?.held);
  if (data.map) drawPlans(find(".iw-plans"), data.map, draft);
}

function open(name) {
  if (name !== part) find("main").scrollTop = 0;
  part = document.body.dataset.part = name;
  for (const each of document.querySelectorAll("nav button")) each.setAttribute("aria-pressed", each.dataset.part === name);
  for (const each of document.querySelectorAll("main > section")) each.hidden = each.id !== name;
  redraw(find("#send"), handoverShown(draft, drawFooter));
  draw();
}

draft.onchange = draw;
board?.goHome(holder.dataset.home.split(" ").map(Number));
for (const each of document.querySelectorAll("nav button")) each.onclick = () => open(each.dataset.part);
find("nav").hidden = false;
find("footer").hidden = !book && !data.questions.length && !data.battles.length;
document.body.classList.toggle("ordering", Boolean(book));
open("news");
