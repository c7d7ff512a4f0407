// Walking an order's form, as Python unfolded it: each field says which comes next, down to a line.
import { button, make, money } from "./dom.js";

const quotable = (typed) => typed.replace(/["“”„‟«»″]/g, "'").split(/\s+/).join(" ").trim();
const written = (option) => option.text ?? option.label;

export class Filling {
  constructor(draft, form, changed) {
    Object.assign(this, { draft, form, changed, given: {} });
    this.#walk();
  }

  #set(label, value) {
    this.given[label] = value;
    this.changed();
  }

  /** Returns whether the area was one of a field's options. */
  tapped(area) {
    const field = this.places.findLast((each) => each.options.some((option) => option.area === area));
    field?.choose(field.options.find((option) => option.area === area));
    return Boolean(field);
  }

  get lit() {
    return this.places.flatMap((field) => field.options.map((option) => option.area).filter(Boolean));
  }

  #walk() {
    Object.assign(this, { rows: [], values: [], texts: [], needs: [], places: [], wanting: "", list: null, order: null });
    let node = this.form.form;
    while (node && node.kind !== "line") node = this[node.kind](node);
    if (!node) return;
    const parts = this.list?.chosen.length === 0 && node.bare ? node.bare : node.parts;
    const fill = (part) => typeof part === "string" ? part : [this.texts[part]].flat().join(node.joiner);
    const sum = (figure) => figure?.field === undefined ? figure : this.values[figure.field];
    const line = parts.map(fill).join("");
    this.order = {
      ...node, line, claims: [...node.claims, line], form: this.form.title, needs: this.needs.filter(Boolean),
      price: sum(node.price), proceeds: sum(node.proceeds), sum: this.sum, shared: this.list?.shared(),
    };
    this.wanting ||= this.draft.fault(this.order);
    this.list?.check(this.order);
  }

  #row(node, value, text, ...controls) {
    this.values.push(value);
    this.texts.push(text);
    this.rows.push(make("div.field", {}, make("span.label", {}, node.label), ...controls));
  }

  choice(node) {
    const options = node.options.filter((option) => this.draft.has(option.needs) && !this.draft.isEnded(option.label));
    if (!options.length) return void (this.wanting = "There is none to choose.");
    const taken = options.find((option) => option.label === this.given[node.label]) ?? options[0];
    const choose = (option) => this.#set(node.label, option.label);
    const list = make("select", { name: node.label, ariaLabel: node.label, onchange: () => choose(options[list.selectedIndex]) },
      options.map((option) => make("option", { selected: option === taken }, option.label)));
    this.noted = taken.note;
    this.#row(node, null, written(taken), list, taken.note && make("span.hint", {}, taken.note));
    this.places.push({ options, choose });
    this.needs.push(taken.needs);
    return taken.next ?? node.next;
  }

  #input(name, value, more) {
    const input = make("input", { name, ariaLabel: name, value, autocomplete: "off", ...more });
    input.oninput = () => {
      this.given[name] = input.value;
      this.#walk();
      this.verdict.replaceChildren(...this.#verdict());
    };
    return input;
  }

  amount(node) {
    const others = this.draft.orders.filter((order) => order.form === this.form.title && order.claims.length === 1);
    const isCapped = node.most !== this.draft.book.most;  // by something other than the purse
    const most = isCapped ? node.most - others.reduce((sum, order) => sum + order.sum, 0) : Infinity;
    const least = Math.max(node.least, this.values[node.after] ?? 0), start = Math.max(node.start, least);
    const coins = [["ducats", Math.floor(start / 100)], ["florins", start % 100]]
      .map(([coin, count]) => [coin, this.given[`${node.label}, ${coin}`] ?? String(count)]);
    const florins = this.sum = Number(coins[0][1]) * 100 + Number(coins[1][1]);
    const span = `from ${money(least)}${most < Infinity ? ` to ${money(most)}` : ""}`;
    if (!coins.every(([, count]) => /^\s*\d{0,7}\s*$/.test(count))) this.wanting ||= `${node.label}: write whole numbers.`;
    else if (florins < least || florins > Math.min(most, node.most)) {
      this.wanting ||= florins > most || florins < least ? `${node.label}: it must be ${span}.` : "There is not the money for it.";
    }
    const boxes = coins.flatMap(([coin, count]) => [this.#input(`${node.label}, ${coin}`, count, { inputMode: "numeric" }), coin]);
    this.#row(node, florins || 0, money(florins || 0), make("span.coins", {}, boxes), make("span.hint", {}, span));
    return node.next;
  }

  number(node) {
    const typed = this.given[node.label] ?? String(node.start);
    if (!/^\s*[+-]?\d{1,9}\s*$/.test(typed)) this.wanting ||= `${node.label}: it must be a whole number.`;
    this.#row(node, Number(typed), String(Number(typed)), this.#input(node.label, typed, { inputMode: "numeric" }));
    return node.next;
  }

  words(node) {
    const typed = this.given[node.label] ?? node.start;
    if (!quotable(typed)) this.wanting ||= `Write the ${node.label.toLowerCase()}.`;
    this.#row(node, null, quotable(typed), this.#input(node.label, typed, { maxLength: 600 }));
    return node.next;
  }

  several(node) {
    const key = [...this.texts, node.label].join("/"), hired = this.draft.book.hired;
    const offered = node.options.filter((option) => this.draft.has(hired[written(option)]));
    const chosen = (this.given[key] ?? []).filter((option) => offered.includes(option));
    const used = (name, options = chosen) => options.reduce((sum, option) => sum + (option.uses?.[name] ?? 0), 0);
    const isRepeatable = (option) => node.limits.some((limit) => !limit.label && limit.most > 1 && limit.name !== "all" && option.uses?.[limit.name]);
    const fits = (option) => (isRepeatable(option) || !chosen.includes(option)) &&
      node.limits.every((limit) => used(limit.name, [...chosen, option]) <= limit.most);
    const options = offered.filter(fits), choose = (option) => this.#set(key, [...chosen, option]);
    const counts = [...new Set(chosen)].map((option) => [option, chosen.filter((each) => each === option).length]);
    const counted = (words, count) => count > 1 ? `${count} ${words}` : words;
    const drop = (option) => this.#set(key, chosen.toSpliced(chosen.lastIndexOf(option), 1));
    const list = make("select", { name: node.label, ariaLabel: node.label, onchange: () => choose(options[list.selectedIndex - 1]) },
      make("option", {}, options.length ? "Add…" : "No more will fit"), options.map((option) => make("option", {}, option.label)));
    const totals = node.limits.filter((limit) => limit.label).map((limit) =>
      make("span.total", {}, `${limit.label} ${used(limit.name)} of ${limit.most}`, make("meter", { max: limit.most || 1, value: used(limit.name) })));
    const chips = counts.map(([option, count]) => button(`${counted(option.label, count)} ✕`, () => drop(option), ".chip"));
    if (!chosen.length && !node.optional) this.wanting ||= "Choose at least one.";
    this.#row(node, null, counts.map(([option, count]) => counted(written(option), count)), list, make("div.chips", {}, chips), totals);
    this.places.push({ options, choose });
    this.needs.push(...chosen.map((option) => hired[written(option)]));
    const shared = () => chosen.filter((option) => node.limits.some((limit) => limit.shared && option.uses[limit.name])).map(written);
    const check = (order) => {
      const twice = this.draft.beside(order).flatMap((each) => each.shared ?? []).find((name) => order.shared.includes(name));
      if (twice) this.wanting ||= `${twice} is in another unit's list already.`;
    };
    this.list = { chosen, shared, check };
    return node.next;
  }

  #verdict() {
    const add = button("Add to my Return", () => {
      const { order } = this;
      this.given = {};
      this.draft.add(order);
    }, ".primary");
    add.disabled = Boolean(this.wanting);
    const price = this.order?.price ? [`It costs ${money(this.order.price)}.`] : [];
    return [
      ...[...new Set([...this.order?.remarks ?? [], ...price, this.form.note])].filter((words) => words && words !== this.noted).map((words) => make("p.hint", {}, words)),
      this.wanting ? make("p.wanting", {}, this.wanting) : make("code", {}, this.order.line),
      add,
    ];
  }

  shown() {
    this.#walk();
    this.verdict = make("div.verdict", {}, this.#verdict());
    return [...this.rows, this.verdict];
  }
}
