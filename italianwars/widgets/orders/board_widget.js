// The shared map as a widget. Python puts board.js, which has liveBoard, before this.
const LAYERS = ["ground", "areas", "arrows", "signs"];

function render({ model, el }) {
  el.classList.add("iw-map");
  el.innerHTML = `<svg role="img" aria-label="The map">
    ${LAYERS.map((name) => `<g class="iw-${name}"></g>`).join("")}</svg>`;
  const board = liveBoard(el, (area, slot) => model.send({ area, slot }));
  const light = () => board.light(model.get("lit"), model.get("held"));
  const home = () => model.get("home").length && board.goHome(model.get("home"));
  for (const name of LAYERS) {
    const draw = () => { el.querySelector(`.iw-${name}`).innerHTML = model.get(name); light(); };
    model.on(`change:${name}`, draw);
    draw();
  }
  model.on("change:lit", light);
  model.on("change:held", light);
  model.on("change:home", home);
  home();
  return () => board.close();
}

export default { render };
