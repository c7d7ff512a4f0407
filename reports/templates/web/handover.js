// Handing the Return over: by mail, by the clipboard, or as a file.
import { button, make, money } from "./dom.js";

const LONGEST_LINK = 1800;  // mail programs cut a mailto: link short near 2,000 characters

function mailLink(data, body) {
  const fields = `subject=${encodeURIComponent(data.subject)}&body=${encodeURIComponent(body.replaceAll("\n", "\r\n"))}`;
  return `mailto:${encodeURIComponent(data.to).replace("%40", "@")}?${fields}`;
}

export function handoverShown(draft, changed) {
  const { data } = draft, text = draft.text.toWellFormed?.() ?? draft.text;
  if (!text) return [make("p", {}, "Choose your answer first.")];
  const whole = mailLink(data, text), fits = whole.length <= LONGEST_LINK;
  const shown = make("pre", {}, text), said = make("p.said", { role: "status" });
  const handed = (words) => {
    draft.sent = draft.text;
    draft.keep();
    said.textContent = words;
    changed();
  };
  const copy = async (then) => {
    try {
      await navigator.clipboard.writeText(text);
      handed(`Copied. ${then}`);
    } catch {
      getSelection().selectAllChildren(shown);
      said.textContent = `The text above is selected: copy it yourself. ${then}`;
    }
  };
  const mail = make("a.button.primary", {
    href: fits ? whole : mailLink(data, ""),
    onclick: () => fits ? handed("Your mail program has it: press Send there.") : copy("Paste it into the mail that opens, and send that."),
  }, fits ? "Send by mail" : "Copy, and open a mail");
  const save = make("a.button", {
    href: `data:text/plain;charset=utf-8,${encodeURIComponent(`${text}\n`)}`, download: `${data.file}.txt`,
    onclick: () => handed("Saved. Attach the file to a mail to the game master."),
  }, "Save");
  const short = draft.book && draft.left() < 0;
  return [
    make("h2", {}, draft.book ? "Your Return" : "Your answer"),
    short && make("p.wanting", {}, `You are ${money(-draft.left())} short. Borrow, disband a unit or take an order out, or some will not be paid for.`),
    shown,
    !fits && make("p.hint", {}, "This is too long for a mail link, so it must be pasted into the mail."),
    make("div.chips.next", {}, mail, button("Copy", () => copy("Paste it into a mail to the game master.")), save),
    said,
    make("p.hint", {}, `Nothing reaches ${data.to || "the game master"} until you send the mail.${draft.book ? " A later Return replaces this one." : ""}`),
  ];
}
