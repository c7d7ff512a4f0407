// The clickable map. Its layers come drawn from Python; this only zooms, drags and lights areas.
const SHEET = 2000, MARGIN = 22, CLOSEST = 300, DRAG = 6;

/** `holder` has the map's svg. `clicked` gets an area, and "field" or "garrison" for a counter. */
export function liveBoard(holder, clicked) {
  const svg = holder.querySelector("svg"), fingers = new Map();
  let view = { x: SHEET / 2, y: SHEET / 2, width: SHEET, height: SHEET };
  let home = [SHEET / 2, SHEET / 2, SHEET, SHEET], press = null, across = 0;

  function look(x, y, width, height) {
    const shape = svg.clientWidth / svg.clientHeight || 1, whole = SHEET - 2 * MARGIN;
    width = Math.min(Math.max(width, height * shape, CLOSEST), whole * Math.max(shape, 1));
    height = width / shape;
    const within = (at, size) => size >= whole ? SHEET / 2
      : Math.min(Math.max(at, MARGIN + size / 2), SHEET - MARGIN - size / 2);
    view = { x: within(x, width), y: within(y, height), width, height };
    svg.setAttribute("viewBox", [view.x - width / 2, view.y - height / 2, width, height].join(" "));
  }

  function zoom(by, about = view) {
    by = Math.max(by, CLOSEST / view.width);
    const [x, y] = ["x", "y"].map((axis) => about[axis] + (view[axis] - about[axis]) * by);
    look(x, y, view.width * by, view.height * by);
  }

  function goHome(box = home) {
    home = box;
    look(box[0], box[1], Math.max(box[2], svg.clientWidth * 1.15), box[3]);  // a larger screen shows more
  }

  function light(lit, [area, slot] = []) {
    for (const each of svg.querySelectorAll("[data-area]"))
      each.classList.toggle("iw-lit", lit.includes(each.dataset.area));
    for (const each of svg.querySelectorAll(".iw-lit")) each.parentNode.append(each);  // on top
    for (const each of svg.querySelectorAll("[data-slot]"))
      each.classList.toggle("iw-held", each.dataset.in === area && each.dataset.slot === slot);
    svg.classList.toggle("iw-choosing", lit.length > 0);
  }

  const buttons = Object.assign(document.createElement("div"), { className: "iw-zoom" });
  const moves = {
    "Zoom in": () => zoom(0.7),
    "Zoom out": () => zoom(1 / 0.7),
    "Own lands": () => goHome(),
    "Whole map": () => look(SHEET / 2, SHEET / 2, SHEET, SHEET),
  };
  for (const [ariaLabel, onclick] of Object.entries(moves)) {
    const textContent = { "Zoom in": "+", "Zoom out": "−" }[ariaLabel] ?? ariaLabel;
    buttons.append(Object.assign(document.createElement("button"), { ariaLabel, textContent, onclick }));
  }
  holder.append(buttons);
  holder.classList.add("iw-live");

  const onSheet = (x, y) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
  const spread = ([a, b]) => Math.hypot(a.x - b.x, a.y - b.y);
  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(event.deltaY > 0 ? 1.15 : 1 / 1.15, onSheet(event.clientX, event.clientY));
  }, { passive: false });
  svg.onpointerdown = (event) => {
    if (event.button) return;
    fingers.set(event.pointerId, event);
    press = fingers.size > 1 ? null : { x: event.x, y: event.y, view, on: event.target };
    svg.setPointerCapture(event.pointerId);
  };
  svg.onpointermove = (event) => {
    if (fingers.size === 2 && fingers.has(event.pointerId)) {
      const before = spread(fingers.values()), [a, b] = fingers.set(event.pointerId, event).values();
      zoom(before / (spread([a, b]) || before), onSheet((a.x + b.x) / 2, (a.y + b.y) / 2));
    }
    if (!press) return;
    const dx = event.x - press.x, dy = event.y - press.y, scale = view.width / svg.clientWidth;
    press.dragged ||= Math.hypot(dx, dy) > DRAG;
    if (press.dragged) look(press.view.x - dx * scale, press.view.y - dy * scale, view.width, view.height);
  };
  svg.onpointerup = svg.onpointercancel = (event) => {
    const tapped = event.type === "pointerup" && press && !press.dragged;
    const hit = tapped && press.on.closest("[data-area], [data-in]")?.dataset;
    fingers.delete(event.pointerId);
    press = null;
    if (hit) clicked(hit.area ?? hit.in, hit.slot ?? "");
  };

  // A phone's bars come and go as it scrolls, and that must not undo a zoom.
  const resized = new ResizeObserver(() => {
    if (svg.clientWidth && svg.clientWidth !== across) goHome();
    across = svg.clientWidth || across;
  });
  resized.observe(svg);
  return { light, goHome, look, close: () => resized.disconnect() };
}
