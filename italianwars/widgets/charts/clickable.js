// The chart comes drawn from Python. This only rings the point nearest the pointer, and reports clicks.
const REACH = 30, SAME = 3;  // pixels

function render({ model, el }) {
  el.classList.add("iw-clickable");
  const [sheet, ring, hover, tip] = ["sheet", "ring", "ring iw-hover", "tip"].map((name) =>
    Object.assign(document.createElement("div"), { className: `iw-${name}` }));
  el.append(sheet, ring, hover, tip);

  function place(mark, index) {
    const point = model.get("points")[index];
    mark.hidden = !point;
    if (point) Object.assign(mark.style, { left: `${100 * point[0]}%`, top: `${100 * point[1]}%` });
  }

  // Several powers may share a point.
  function under(event) {
    const box = el.getBoundingClientRect();
    const away = model.get("points").map(([x, y]) =>
      Math.hypot(box.left + x * box.width - event.clientX, box.top + y * box.height - event.clientY));
    const least = away.reduce((a, b) => Math.min(a, b), Infinity);
    return least > REACH ? [] : [...away.keys()].filter((n) => away[n] <= least + SAME / 2);
  }

  function point(found) {
    place(hover, found[0]);
    place(tip, found[0]);
    tip.textContent = found.map((n) => model.get("points")[n][2]).join("\n");
    el.style.cursor = found.length ? "pointer" : "";
  }

  el.onpointermove = (event) => point(under(event));
  el.onpointerleave = () => point([]);
  el.onclick = (event) => {
    const found = under(event), next = found.indexOf(model.get("ringed")) + 1;
    if (found.length) model.send({ point: found[next % found.length] });
  };
  const draw = () => { sheet.innerHTML = model.get("value"); };
  const mark = () => { place(ring, model.get("ringed")); point([]); };
  model.on("change:value", draw);
  model.on("change:points", mark);
  model.on("change:ringed", mark);
  draw();
  mark();
}

export default { render };
