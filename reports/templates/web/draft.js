// The orders written so far. Each is a line with what Python said of it: its price, and its claims.

const inTheWay = (march, orders) => orders.find((each) => each !== march && each.alters?.some((area) => march.way?.includes(area)));

export class Draft {
  constructor(data, version) {
    Object.assign(this, { data, version, book: data.book, orders: [], typed: "", answers: {}, sent: "" });
    this.onchange = () => {};
    this.notice = "";
    const kept = this.#stored((store) => JSON.parse(store.getItem(data.key)));
    if (kept?.version === version) Object.assign(this, kept);
    else if (kept && (kept.orders.length || kept.typed)) {
      this.typed = [...kept.orders.map((order) => order.line), kept.typed].join("\n").trim();
      this.notice = "This page has been made afresh. Your earlier draft is under “Typed”: please look it over.";
    }
  }

  #stored(use) {
    try {
      return use(localStorage);
    } catch {
      this.notice = "This browser will not keep a draft, so send your orders before you close the page.";
    }
  }

  keep() {
    const { version, orders, typed, answers, sent } = this;
    this.#stored((store) => store.setItem(this.data.key, JSON.stringify({ version, orders, typed, answers, sent })));
  }

  has(claim) {
    return !claim || this.orders.some((order) => order.claims.includes(claim));
  }

  /** The orders that would stay beside this one. */
  beside(order) {
    return this.orders.filter((each) => !each.claims.some((claim) => order.claims.includes(claim)));
  }

  left(orders = this.orders) {
    return orders.reduce((sum, order) => sum + (order.proceeds ?? 0) - (order.price ?? 0), this.book.left);
  }

  isEnded(unit) {
    return this.orders.some((order) => order.ends === unit);
  }

  get units() {
    return this.book.units.filter((unit) => this.has(unit.needs) && !this.isEnded(unit.name));
  }

  orderOf(unit) {
    return this.orders.find((order) => order.claims.includes(unit.name));
  }

  /** Why an order cannot be added; empty if it can. */
  fault(order) {
    const all = [...this.beside(order), order];
    if (order.price > 0 && this.left(all) < 0) return "There is not the money for it.";
    if (order.moves && this.orders.some((each) => each.halts)) return "With a council called, every unit holds.";
    const ended = !order.ends && order.units?.find((unit) => this.isEnded(unit));
    if (ended) return `${ended} is being disbanded.`;
    const blocking = inTheWay(order, all);
    if (blocking) return `Its way, ${order.way.join(" - ")}, is not sure beside “${blocking.line}”.`;
    const used = (name) => all.reduce((sum, each) => sum + (each.uses?.[name] ?? 0), 0);
    const past = Object.entries(this.book.limits).find(([name, most]) => used(name) > most);
    return past ? `You have only ${past[1]} ${past[0]}.` : "";
  }

  add(order) {
    this.#settle([...this.beside(order), order], order);
  }

  remove(order) {
    this.#settle(this.orders.filter((each) => each !== order), order);
  }

  /** Whatever hung on an order that has gone goes too, and the player is told. */
  #settle(orders, changed) {
    const before = this.orders, halted = orders.some((order) => order.halts);
    this.orders = orders;
    for (let count = -1; count !== this.orders.length;) {
      count = this.orders.length;
      this.orders = this.orders.filter((order) =>
        (order.needs ?? []).every((claim) => this.has(claim)) && !(halted && order.moves) && !inTheWay(order, this.orders) &&
        (order.ends || !order.units?.some((unit) => this.isEnded(unit))));
    }
    const gone = before.filter((order) => !this.orders.includes(order) && order !== changed);
    this.notice = gone.length ? `Taken out: ${gone.map((order) => order.line).join("; ")}.` : "";
    this.keep();
    this.onchange();
  }

  /** The Return, in the campaign's own notation. */
  get text() {
    if (!this.book) return Object.entries(this.answers).map((each) => each.join(": ")).join("\n");
    const ofUnits = this.units.map((unit) => this.orderOf(unit)?.line ?? unit.standing);
    const others = this.orders.map((order) => order.line).filter((line) => !ofUnits.includes(line));
    return [...this.data.heading, ...others, ...ofUnits, this.typed.trim()].filter(Boolean).join("\n");
  }
}
