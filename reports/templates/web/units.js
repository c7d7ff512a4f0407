// Giving a unit its order: the unit, then its verb, then each area. Every tap on the map has a button too.
import { button, make } from "./dom.js";

export class Ordering {
  constructor(draft, changed) {
    Object.assign(this, { draft, changed, unit: null, verb: "", made: [] });
  }

  get #orders() {
    return this.unit.orders.filter((order) => this.draft.has(order.needs) && !this.draft.fault(order));
  }

  get #fitting() {
    return this.#orders.filter((order) => order.verb === this.verb && this.made.every((area, at) => order.clicks[at] === area));
  }

  get lit() {
    return this.unit ? [...new Set(this.#fitting.map((order) => order.clicks[this.made.length]))].sort() : [];
  }

  get held() {
    return this.unit ? [this.unit.area, this.unit.kind === "G" ? "garrison" : "field"] : [];
  }

  take(unit) {
    Object.assign(this, { unit, verb: "", made: [] });
    if (unit && this.#orders.some((order) => order.verb === "Advance")) this.verb = "Advance";
    this.changed();
  }

  /** Returns whether the tap meant anything. */
  tapped(area, slot) {
    const own = this.draft.units.filter((unit) => unit.area === area);
    const hit = own.find((unit) => (unit.kind === "G") === (slot === "garrison")) ?? own[0];
    if (this.lit.includes(area)) this.#goOn(this.verb, [...this.made, area]);
    else if (hit) this.take(hit === this.unit ? null : hit);
    else return false;
    return true;
  }

  #goOn(verb, made) {
    Object.assign(this, { verb, made });
    const done = this.#fitting.find((order) => order.clicks.length === made.length);
    if (!done) return this.changed();
    const needs = [this.unit.needs, done.needs].filter(Boolean);
    this.unit = null;
    this.draft.add({ ...done, line: done.parts[0], needs });
  }

  shown() {
    if (!this.draft.units.includes(this.unit)) this.unit = null;
    return this.unit ? this.#inHand() : this.#list();
  }

  #list() {
    const row = (unit) => {
      const order = this.draft.orderOf(unit), line = order?.line ?? unit.standing;
      const words = line === `${unit.name} H` ? "holds" : (line.startsWith(unit.name) ? line.slice(unit.name.length) : line).replace(/^ - /, "→ ");
      return button([make("b", {}, unit.name), make(order ? "span.given" : "span.faint", {}, words)], () => this.take(unit), ".unit");
    };
    return [make("p.prompt", {}, "Tap a unit, here or on the map."), make("div.units.next", {}, this.draft.units.map(row))];
  }

  #inHand() {
    const verbs = [...new Set(this.#orders.map((order) => order.verb))];
    const prompt = this.draft.book.prompts[this.verb]?.[this.made.length] ?? "Choose its order.";
    return [
      make("div.head", {}, make("h3", {}, this.unit.name, " ", make("small", {}, this.unit.note)), button("Back", () => this.take(null), ".quiet")),
      make("div.chips", {}, verbs.map((verb) => button(verb, () => this.#goOn(verb, []), ".chip", verb === this.verb))),
      make("p.prompt", {}, prompt.replaceAll("{}", this.made[0]).replace("Click", "Tap")),
      make("div.chips.next", {}, this.lit.map((area) => button(area, () => this.#goOn(this.verb, [...this.made, area]), ".area"))),
    ];
  }
}
