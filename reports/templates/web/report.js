// A battle's result, line for line as its sheet has it.
import { button, make } from "./dom.js";

const NO_LOSSES = ", no losses";

export function reportShown(draft, form, changed) {
  const result = `battle ${form.battle}`, loss = (line) => `loss ${form.battle} ${line.id}`;
  const lines = form.forces.flatMap((force) => force.lines);
  const outcome = () => (draft.answers[result] ?? "").replace(NO_LOSSES, "");
  const set = (name, words) => {
    if (words) draft.answers[name] = words;
    else delete draft.answers[name];
    const isBloodless = form.results.includes(outcome()) && !lines.some((line) => draft.answers[loss(line)]);
    if (outcome()) draft.answers[result] = outcome() + (isBloodless ? NO_LOSSES : "");
    draft.keep();
    changed();
  };
  const row = (line) => {
    const given = (draft.answers[loss(line)] ?? "").split(", ");
    const list = (what, choices) => make("select", { name: `${line.id} ${what}`, ariaLabel: `${line.id} ${what}` },
      ["", ...choices].map((value) => make("option", { value, selected: given.includes(value) }, value || "—")));
    const hits = Array.from({ length: line.stands }, (_, at) => `${at + 1} hit${at ? "s" : ""}`);
    const lists = [...line.stands ? [list("hits", hits)] : [], list("fate", line.fates)];
    for (const each of lists) each.onchange = () => set(loss(line), lists.map((one) => one.value).filter(Boolean).join(", "));
    return make("div.loss", {}, make("span", {}, make("code", {}, line.id), ` ${line.name}`), lists);
  };
  const choice = (words) => button(words, () => set(result, words === outcome() ? "" : words), ".area", words === outcome());
  return make("div.question", {}, make("h2", {}, `The battle of ${form.battle}`),
    make("p.hint", {}, "Copy the ticks from the battle sheet. The game master sees each side's report, and accepts one."),
    make("div.chips", {}, [...form.results, ...form.concessions].map(choice)),
    form.forces.flatMap((force) => [make("h3", {}, `${force.power}: ${force.unit}`), ...force.lines.map(row)]));
}
