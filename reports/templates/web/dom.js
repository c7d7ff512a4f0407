// Elements are made from nodes and never from markup, so that a player's text stays text.

/** `name` may have classes: "button.chip". A child that is false or null is left out. */
export function make(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export function button(label, onclick, look = "", isChosen = false) {
  const made = make(`button${look}`, { type: "button", onclick }, label);
  if (isChosen) made.setAttribute("aria-pressed", "true");
  return made;
}

/** Redraw a part of the page, and keep the keyboard's place in it. */
export function redraw(holder, ...children) {
  const had = holder.contains(document.activeElement) ? document.activeElement : null;
  const name = (control) => control.name || control.textContent;
  holder.replaceChildren(...children.flat().filter(Boolean));
  if (!had) return;
  const controls = [...holder.querySelectorAll("button, select, input, textarea")];
  const same = controls.find((each) => name(each) === name(had));
  (same ?? holder.querySelector(".next button") ?? controls[0])?.focus({ preventScroll: true });
}

export function money(florins) {
  const whole = Math.abs(florins), ducats = Math.floor(whole / 100), left = whole % 100;
  const coins = [ducats && `${ducats}d`, left && `${left}f`].filter(Boolean).join(" ") || "0d";
  return (florins < 0 ? "−" : "") + coins;
}
