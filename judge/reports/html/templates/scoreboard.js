const sheet = document.querySelector(".board .sheet");
const table = sheet.querySelector("table");
const dialog = document.querySelector("dialog");

// The table is one stop for Tab, and the arrows move within it.
let current = table.querySelector("a");
for (const link of table.querySelectorAll("a")) link.tabIndex = link === current ? 0 : -1;

table.addEventListener("focusin", ({ target }) => {
  current.tabIndex = -1;
  current = target;
  current.tabIndex = 0;
});

function focusInView(link) {
  // The headings stay in place, and would cover a cell that is scrolled to the edge.
  const corner = table.rows[0].cells[0];
  sheet.style.scrollPadding = `${corner.offsetHeight + 4}px 4px 4px ${corner.offsetWidth + 4}px`;
  link.focus({ preventScroll: true });
  link.scrollIntoView({ block: "nearest", inline: "nearest" });
}

const linksOf = (row) => [...row.querySelectorAll("a")];
const columnOf = (link) => link.parentElement.cellIndex;

// Up and down go to the nearest link of the next row that has any, so every link can be reached.
function nearestIn(rows) {
  const distance = (link) => Math.abs(columnOf(link) - columnOf(current));
  const row = rows.find((each) => each.querySelector("a"));
  return row && linksOf(row).sort((one, other) => distance(one) - distance(other))[0];
}

table.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const row = current.closest("tr");
  const links = linksOf(row);
  const move = {
    ArrowLeft: () => links[links.indexOf(current) - 1],
    ArrowRight: () => links[links.indexOf(current) + 1],
    ArrowUp: () => nearestIn([...table.rows].slice(0, row.rowIndex).reverse()),
    ArrowDown: () => nearestIn([...table.rows].slice(row.rowIndex + 1)),
    Home: () => links[0],
    End: () => links.at(-1),
  }[event.key];
  if (!move) return;
  event.preventDefault();
  focusInView(move() ?? current);
});

// The results are moved and not copied, so that their buttons work. Each leaves a mark.
const borrowed = new Map();

function giveBack() {
  for (const [card, mark] of borrowed) mark.replaceWith(card);
  borrowed.clear();
}

table.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  giveBack();
  for (const number of link.dataset.results.split(" ")) {
    const card = document.getElementById(`result-${number}`);
    const mark = new Comment();
    card.replaceWith(mark);
    borrowed.set(card, mark);
  }
  dialog.querySelector(".opened").append(...borrowed.keys());
  dialog.querySelector("h2").textContent = link.dataset.name;
  link.focus({ preventScroll: true });
  dialog.showModal();
  dialog.scrollTop = 0;
});

dialog.addEventListener("click", ({ target }) => {
  if (target === dialog || target.matches(".close")) dialog.close();
});
dialog.addEventListener("close", () => dialog.open || giveBack());
