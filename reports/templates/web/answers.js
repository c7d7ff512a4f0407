// A waiting turn's questions.
import { button, make } from "./dom.js";
import { reportShown } from "./report.js";

export function questionsShown(draft, changed) {
  const answer = (question, words) => {
    if (words.trim()) draft.answers[question.name] = words.trim();
    else delete draft.answers[question.name];
    draft.keep();
  };
  const shown = (question) => {
    const given = draft.answers[question.name] ?? "";
    const choose = (choice) => () => { answer(question, choice); changed(); };
    const typed = question.open && make("input", {
      name: question.name, ariaLabel: "Or type your answer", placeholder: "Or type your answer", value: given,
      oninput: () => answer(question, typed.value),
    });
    return make("div.question", {}, make("p", {}, question.prompt),
      make("div.chips", {}, question.choices.map((choice) => button(choice, choose(choice), ".area", choice === given))), typed);
  };
  const all = [...draft.data.questions.map(shown), ...draft.data.battles.map((form) => reportShown(draft, form, changed))];
  return all.length ? all : [make("p", {}, "You have nothing to answer now.")];
}
