// Runs each replay on the page. Sharks side by side keep in step by meal, not by the clock.

const PAUSE_MS = 380;
const STEP_MS = 240;
const PAUSE_ICON = "M7 6h3v12H7zM14 6h3v12h-3z";
const KEYS = {
  " ": "play", ArrowLeft: "back", ArrowRight: "forward", Home: "start", End: "end",
  "+": "faster", "=": "faster", "-": "slower", d: "parting", D: "parting",
};
const SCROLL_KEYS = [" ", "Home", "End"];
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

class Player {
  constructor(root) {
    const data = JSON.parse(root.dataset.replay);
    this.root = root;
    this.shared = data.shared;
    this.tanks = [...root.querySelectorAll(".tank")].map(
      (figure, at) => new Tank(figure, data, data.journeys[at]),
    );
    this.total = Math.max(...data.journeys.map(({ legs }) => legs.length));
    this.scrub = root.querySelector(".scrub");
    this.scrub.max = this.total;
    this.speed = root.querySelector(".speed");
    this.playIcon = this.button("play").querySelector("path");
    this.playShape = this.playIcon.getAttribute("d");
    this.frame = null;

    this.scrub.addEventListener("input", () => this.seek(this.scrub.valueAsNumber));
    root.addEventListener("click", (event) => this.onClick(event));
    this.releaseSpeedAfterClick();
    this.showShark("right");
    const sizes = new ResizeObserver(() => this.fit());
    for (const part of root.querySelectorAll(".water, .meals")) sizes.observe(part);
    this.seek(this.shared ?? 0);
    this.fit();
  }

  onClick({ target, detail }) {
    const row = target.closest("tbody tr");
    if (row && this.root.contains(row)) this.seek(row.sectionRowIndex, row.closest(".meals"));
    if (target.dataset.shark) this.showShark(target.dataset.shark);
    this.act(target.closest("[data-action]")?.dataset.action);
    // A control that was clicked would keep the keys for itself. A key's click has no detail.
    if (detail && target !== this.speed) this.root.focus({ preventScroll: true });
  }

  // The list of speeds needs the focus while it is open, and no event says that it has closed.
  releaseSpeedAfterClick() {
    let clicked = false;
    const release = () => clicked && this.root.focus({ preventScroll: true });
    this.speed.addEventListener("pointerdown", () => (clicked = true));
    this.speed.addEventListener("blur", () => (clicked = false));
    this.speed.addEventListener("change", release);
    addEventListener("scroll", () => clicked && !this.boardInView() && release());
  }

  // It matters only where there is no room for both.
  showShark(kind) {
    this.root.dataset.shown = kind;
    for (const button of this.root.querySelectorAll("[data-shark]")) {
      button.setAttribute("aria-pressed", button.dataset.shark === kind);
    }
  }

  fit() {
    for (const tank of this.tanks) tank.fit();
    for (const box of this.root.querySelectorAll(".meals")) {
      box.classList.toggle("long", box.scrollHeight > box.clientHeight);
    }
    this.followInTables();
  }

  button(action) {
    return this.root.querySelector(`[data-action=${action}]`);
  }

  act(action) {
    if (action === "play") return this.frame === null ? this.play() : this.setFrame(null);
    if (action === "faster" || action === "slower") {
      const option = this.speed.options[this.speed.selectedIndex + (action === "faster" ? 1 : -1)];
      if (option) option.selected = true;
      return;
    }
    const meals = {
      start: 0, back: this.meals - 1, forward: this.meals + 1, end: this.total, parting: this.shared,
    }[action];
    if (Number.isInteger(meals)) this.seek(meals);
  }

  seek(meals, clickedTable) {
    this.setFrame(null);
    this.elapsed = 0;
    this.showMeal(Math.max(0, Math.min(meals, this.total)), clickedTable);
  }

  play() {
    if (this.meals === this.total) this.seek(0);
    let before = null;
    const tick = (now) => {
      // A hidden tab gets no frames; it should carry on from where it was.
      this.elapsed += Math.min(now - (before ?? now), 200) * this.speed.value;
      before = now;
      let meals = this.meals;
      while (meals < this.total && this.elapsed >= PAUSE_MS + this.swimMs(meals)) {
        this.elapsed -= PAUSE_MS + this.swimMs(meals++);
      }
      if (meals === this.total) return this.seek(meals);
      if (meals !== this.meals) this.showMeal(meals);
      const part = Math.max(0, this.elapsed - PAUSE_MS) / this.swimMs(meals);
      if (!reducedMotion.matches) for (const tank of this.tanks) tank.show(meals, part);
      this.frame = requestAnimationFrame(tick);
    };
    this.setFrame(requestAnimationFrame(tick));
  }

  // Long swims go faster, so that a maze isn't a long wait.
  swimMs(meal) {
    const steps = Math.max(1, ...this.tanks.map(({ legs }) => legs[meal]?.steps ?? 0));
    return STEP_MS * steps ** 0.75;
  }

  setFrame(frame) {
    cancelAnimationFrame(this.frame);
    this.frame = frame;
    this.playIcon.setAttribute("d", frame === null ? this.playShape : PAUSE_ICON);
    this.button("play").setAttribute("aria-pressed", frame !== null);
    this.root.querySelector(".progress").setAttribute("aria-live", frame === null ? "polite" : "off");
  }

  showMeal(meals, clickedTable) {
    this.meals = meals;
    for (const tank of this.tanks) tank.show(meals, 0);
    this.scrub.value = meals;
    this.scrub.style.setProperty("--done", meals / (this.total || 1));
    this.root.querySelector(".progress").textContent = `${meals} of ${this.total} eaten`;
    this.followInTables(clickedTable);
  }

  // A table that was clicked stays still, or a second click would land on another row.
  followInTables(clickedTable) {
    for (const box of this.root.querySelectorAll(".meals")) {
      const { rows } = box.querySelector("tbody");
      box.querySelector("[aria-current]")?.removeAttribute("aria-current");
      rows[this.meals]?.setAttribute("aria-current", "step");
      // Not scrollIntoView, which would drag the whole page along.
      const row = rows[Math.min(this.meals, rows.length - 1)];
      if (!row || box === clickedTable) continue;
      const middle = (box.clientHeight + box.querySelector("thead").offsetHeight) / 2;
      box.scrollTop = row.offsetTop + row.offsetHeight / 2 - middle;
    }
  }

  // Whether a third of a board, at least, is in the window.
  boardInView() {
    return this.tanks.some(({ water }) => {
      const { top, bottom, height } = water.getBoundingClientRect();
      const seen = Math.min(bottom, innerHeight) - Math.max(top, 0);
      return water.checkVisibility() && seen > Math.min(height, innerHeight) / 3;
    });
  }
}

// A page may hold many replays, folded away. Each is drawn when it first takes up room.
const players = [];
const firstSight = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (contentRect.width === 0 || !target.checkVisibility()) continue;
    firstSight.unobserve(target);
    players.push(new Player(target));
  }
});
for (const root of document.querySelectorAll(".replay")) firstSight.observe(root);

// Keys go to the replay that has the focus or, if nothing else has a use for them, to the
// first one in view. With its board out of view, the keys that scroll do so.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!Object.hasOwn(KEYS, key) || event.ctrlKey || event.metaKey || event.altKey) return;
  // Only the keyboard leaves the focus on these.
  if (key === " " && target.matches("button, summary")) return;
  const focused = players.find((one) => one.root.contains(target));
  if (!focused && !target.matches("body, button, summary")) return;
  const player = [focused, ...players].find((one) => one?.boardInView())
    ?? (!SCROLL_KEYS.includes(key) && focused);
  if (!player) return;
  event.preventDefault();
  player.act(KEYS[key]);
});
