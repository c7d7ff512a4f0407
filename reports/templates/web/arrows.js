// The draft's orders as arrows, inked as the printed map inks them.
const INK = "#2a2118", SHORT_OF = 26, BOW = 0.3;

function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** A unit that is yet to be built or bought. */
function counter(map, unit) {
  const group = shape("g", { transform: `translate(${(unit.kind === "G" ? map.cities : map.spots)[unit.area]})` });
  group.innerHTML = map.counters[unit.kind];  // drawn by Python
  group.querySelector("[data-in]").dataset.in = unit.area;
  return group;
}

/** A fleet keeps to its lane. Any other arrow is bowed, so that two opposite ones are both seen. */
function course(map, areas, isAfloat) {
  return areas.slice(1).flatMap((end, at) => {
    const lane = isAfloat && map.lanes[`${areas[at]}/${end}`];
    if (lane?.length) return lane;
    const [[x0, y0], [x1, y1]] = [map.spots[areas[at]], map.spots[end]];
    return Array.from({ length: 17 }, (_, step) => {
      const t = step / 16, bow = BOW * t * (1 - t);
      return [x0 + (x1 - x0) * t + (y1 - y0) * bow, y0 + (y1 - y0) * t - (x1 - x0) * bow];
    });
  });
}

function arrow(map, order) {
  const [kind, ...path] = order.arrow, areas = path.filter((area, at) => map.spots[area] && area !== path[at - 1]);
  if (areas.length < 2) return [];
  const line = shape("path", { d: `M${course(map, areas, order.units[0][0] === "F").join(" ")}` });
  const length = Math.max(line.getTotalLength() - SHORT_OF, 24), at = (far) => line.getPointAtLength(far);
  const points = Array.from({ length: 25 }, (_, step) => at((length - 14) * step / 24)).map(({ x, y }) => [x, y]).join(" ");
  const [width, dashes] = map.lines[kind], [neck, tip] = [at(length - 14), at(length)];
  const turn = Math.atan2(tip.y - neck.y, tip.x - neck.x) * 180 / Math.PI;
  const inked = (stroke, more, dashed) =>
    shape("polyline", { points, fill: "none", stroke, "stroke-width": width + more, "stroke-dasharray": dashed ?? "" });
  const head = { fill: map.colour, stroke: INK, "stroke-width": 1.5, transform: `translate(${tip.x} ${tip.y}) rotate(${turn})` };
  const isHelp = kind === "support" || kind === "convoy";
  return [
    inked("#ffffffb0", 6), inked(INK, 2.4, dashes), inked(map.colour, 0, dashes),
    isHelp ? shape("circle", { cx: -7, r: 7, ...head }) : shape("polygon", { points: "0,0 -21,11 -17,0 -21,-11", ...head }),
  ];
}

export function drawPlans(layer, map, draft) {
  layer.replaceChildren(...draft.units.filter((unit) => unit.needs && map.spots[unit.area]).map((unit) => counter(map, unit)));
  layer.prepend(...draft.orders.filter((order) => order.arrow).flatMap((order) => arrow(map, order)));
}
