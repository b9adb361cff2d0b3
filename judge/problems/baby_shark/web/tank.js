// Draws one shark's board at any moment. A cell is one SVG unit; cells are [row, column].

const FISH = "M.4 0C.3-.27-.08-.31-.25-.07L-.42-.2Q-.36 0-.42.2L-.25.07C-.08.31.3.27.4 0Z";
const DISC = "M-.43 0a.43.43 0 0 0 .86 0a.43.43 0 0 0-.86 0";
const SHARK =
  "M.5.03C.42-.11.27-.18.13-.2C.08-.32-.01-.41-.13-.44C-.1-.35-.1-.26-.12-.18" +
  "C-.2-.15-.27-.11-.32-.06C-.36-.16-.43-.24-.51-.27C-.48-.17-.46-.08-.43 0" +
  "C-.46.07-.48.14-.49.21C-.42.18-.36.13-.32.07C-.24.14-.14.19-.03.21" +
  "C-.04.27-.07.32-.1.36C0 .34.09.28.14.22C.3.2.43.14.5.03Z";
const TRAIL_LEGS = 12;
const LEAST_TEXT_PX = 11.5;
const LEAST_FISH_PX = 20;

function draw(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

// Browsers round very small fonts, so text is set large and scaled down.
function resize(text, size, x = 0, y = 0) {
  text.setAttribute("transform", `translate(${x} ${y}) scale(${size / 16})`);
}

const label = (parent, text, kind) => draw(parent, "text", { class: kind, y: 5.6 }, text);
const centreOn = ([row, column]) => `translate(${column} ${row})`;
const cellName = ([row, column]) => `(${row},${column})`;
const same = (one, other) => one[0] === other[0] && one[1] === other[1];
const line = (cells) => cells.map(([row, column], at) => `${at ? "L" : "M"}${column} ${row}`).join("");
const square = (side) => ({ x: -side / 2, y: -side / 2, width: side, height: side, rx: side / 7 });
// A miscounted leg has no route, and is drawn as a leap.
const cellsOf = (leg) => leg.route ?? [leg.start, leg.cell];

class Tank {
  constructor(figure, board, journey) {
    const { n } = board;
    const water = figure.querySelector(".water");
    Object.assign(this, journey, { figure, water, n, eaten: null });
    this.rulers = draw(water, "g");
    water.style.setProperty("--n", n);

    const floor = draw(water, "g");
    this.trail = draw(water, "path", { class: "trail" });
    this.route = draw(water, "path", { class: "route" });
    this.marks = draw(water, "g");
    const tiles = Array.from({ length: n * n }, (_, at) => {
      const transform = centreOn([Math.floor(at / n), at % n]);
      return draw(floor, "rect", { ...square(0.94), class: "tile", transform });
    });
    draw(floor, "circle", { class: "origin", r: 0.09, transform: centreOn(this.start) });
    this.fish = board.fish.map(([cell, size]) => {
      const meal = this.legs.findIndex((leg) => same(leg.cell, cell));
      const body = draw(water, "g", { transform: centreOn(cell) });
      draw(body, "path");
      label(body, size, "number");
      return { tile: tiles[cell[0] * n + cell[1]], body, size, meal: meal < 0 ? Infinity : meal };
    });

    this.shark = draw(water, "g", { class: "shark" });
    this.scaled = draw(this.shark, "g");
    this.outline = draw(this.scaled, "g");
    draw(this.outline, "path", { d: SHARK });
    draw(this.outline, "circle", { cx: 0.31, cy: -0.03, r: 0.028 });
    this.badge = label(this.shark, "", "number");
  }

  // Sizes all that is drawn for the board's width. In small cells the fish grow plump, and
  // then round, so that their numbers stay readable.
  fit() {
    const { n, water } = this;
    const { width } = water.getBoundingClientRect();
    if (width === 0) return;
    const margin = n > 10 ? 20 : 15 + width / 60;
    const pixel = n / (width - margin);
    const least = LEAST_TEXT_PX * pixel;
    const [corner, side] = [-0.5 - margin * pixel, width * pixel];
    water.setAttribute("viewBox", `${corner} ${corner} ${side} ${side}`);
    this.drawRulers(least, (corner - 0.5) / 2 - pixel);

    const text = Math.max(0.28, least);
    const small = LEAST_FISH_PX * pixel > 1;
    water.classList.toggle("small", small);
    for (const { body, size } of this.fish) {
      const length = Math.max(0.72 + size * 0.04, Math.min(0.98, text * 2.6));
      const height = Math.max(length * 1.15, text * 2.7);
      body.firstChild.setAttribute("d", small ? DISC : FISH);
      body.firstChild.setAttribute("transform", small ? "" : `scale(${length} ${height})`);
      resize(body.lastChild, text, small ? 0 : 0.05);
    }
    const height = Math.max(0.84, text * 2.7);
    this.scaled.setAttribute("transform", `scale(${Math.min(height, 1.35)} ${height})`);
    resize(this.badge, text, 0.02, 0.01);
  }

  drawRulers(size, middle) {
    this.rulers.replaceChildren();
    // Numbers of two digits would run together over narrow columns.
    const step = this.n > 10 && size > 0.6 ? 2 : 1;
    for (let at = 0; at < this.n; at++) {
      if (at % step === 0) resize(label(this.rulers, at, "ruler"), size, at, middle);
      resize(label(this.rulers, at, "ruler"), size, middle, at);
    }
  }

  // The moment when `meals` meals are eaten and `part` (0 to 1) of the next swim is done.
  show(meals, part) {
    const eaten = Math.min(meals, this.legs.length);
    const [last, leg] = [this.legs[eaten - 1], this.legs[eaten]];
    if (eaten !== this.eaten) this.showMeal(eaten, last, leg);

    const cells = leg ? cellsOf(leg) : [last?.cell ?? this.start];
    const along = part * (cells.length - 1);
    const from = cells[Math.floor(along)];
    const to = cells[Math.ceil(along)];
    const here = from.map((value, axis) => value + (to[axis] - value) * (along % 1));
    const ahead = cells.slice(Math.floor(along) + 1);
    const turn = ahead.find(([, column]) => column !== here[1]);
    this.shark.setAttribute("transform", centreOn(here));
    this.outline.setAttribute("transform", `scale(${turn && turn[1] < here[1] ? -1 : 1} 1)`);
    this.route.setAttribute("d", leg ? line([here, ...ahead]) : "");
    this.write(".clock", (last?.time ?? 0) + Math.floor(part * (leg?.steps ?? 0)));
  }

  showMeal(eaten, last, leg) {
    this.eaten = eaten;
    const size = last?.sizeAfter ?? this.startSize;
    for (const fish of this.fish) {
      const relation = fish.size < size ? "edible" : fish.size === size ? "equal" : "wall";
      const state = fish.meal < eaten ? "gone" : relation;
      if (state === fish.state) continue;
      fish.state = state;
      fish.body.setAttribute("class", `fish ${state}`);
      fish.tile.setAttribute("class", `tile ${state}`);
    }
    const recent = this.legs.slice(Math.max(0, eaten - TRAIL_LEGS), eaten);
    this.trail.setAttribute("d", recent.map((past) => line(cellsOf(past))).join(""));
    this.route.classList.toggle("leap", leg?.route === null);

    this.marks.replaceChildren();
    const mark = (cell, kind) =>
      draw(this.marks, "rect", { ...square(0.9), class: kind, transform: centreOn(cell) });
    if (leg) {
      for (const cell of leg.tied) if (!same(cell, leg.cell)) mark(cell, "tied");
      mark(leg.cell, "target");
    }
    this.badge.textContent = size;
    this.write(".size", size);
    this.write(".next", this.caption(leg));
  }

  caption(leg) {
    if (!leg) return this.printed === null ? "Crashes or runs out of time" : `Done: prints ${this.printed}`;
    const steps = `${leg.steps} ${leg.steps === 1 ? "step" : "steps"}`;
    return `Next: ${cellName(leg.cell)}, ${leg.route ? `${steps} away` : `counted as ${steps}`}`;
  }

  write(selector, text) {
    this.figure.querySelector(selector).textContent = text;
  }
}
