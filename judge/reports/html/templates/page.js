document.querySelector(".theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
});

// A control that was clicked would keep Space for itself. A key's click has no detail.
document.addEventListener("click", ({ target, detail }) => {
  if (detail) target.closest("button, summary")?.blur();
});

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page served over plain HTTP, or in a frame, has only the older way.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return copied;
  }
}

function showOutcome(button, words) {
  const status = button.previousElementSibling;
  status.textContent = words;
  status.classList.toggle("copied", words === "Copied");
  button.textContent = words === "Copied" ? words : "Copy";
}

const copyButtons = document.querySelectorAll(".copy");
for (const button of copyButtons) {
  button.addEventListener("click", async () => {
    const { key } = button.dataset;
    const holder = key ? document.querySelector(`[data-key="${key}"][data-text]`) : button;
    // "Copied" stands only beside what the clipboard holds.
    for (const each of copyButtons) showOutcome(each, "");
    showOutcome(button, (await copy(JSON.parse(holder.dataset.text))) ? "Copied" : "Can't copy");
  });
}

// A long listing opens at its marked line, and standard error otherwise at its end.
function scrollToMark(box) {
  const mark = box.querySelector("u") ?? box.querySelector("mark");
  const below = mark && mark.getBoundingClientRect().top - box.getBoundingClientRect().top;
  box.scrollTop = mark ? below - box.clientHeight / 2 : box.scrollHeight;
}

function scrollToCaret(box) {
  const at = box.textContent.lastIndexOf("^");
  if (at < 0 || box.childNodes.length > 1) return;
  const caret = new Range();
  caret.setStart(box.firstChild, at);
  caret.setEnd(box.firstChild, at + 1);
  const along = caret.getBoundingClientRect().right - box.getBoundingClientRect().left;
  if (along > box.clientWidth) box.scrollLeft = along - box.clientWidth / 2;
}

// What is folded away can't scroll until it takes up room.
const firstSight = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (contentRect.width === 0 || !target.checkVisibility()) continue;
    firstSight.unobserve(target);
    (target.matches("pre") ? scrollToMark : scrollToCaret)(target);
  }
});
const scrolled = "pre:has(mark), pre:has(+ .missing), .stderr pre, .unbroken";
for (const box of document.querySelectorAll(scrolled)) firstSight.observe(box);
