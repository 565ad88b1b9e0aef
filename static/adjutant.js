// Comforts for every page. Each form works without them.

/** Adds the deadline in the reader's own zone, where the page gives it in another. */
function localDeadline() {
  const status = document.querySelector("[data-deadline]");
  if (!(status instanceof HTMLElement)) return;
  const deadline = new Date(status.dataset.deadline ?? "");
  /** @type {Intl.DateTimeFormatOptions} */
  const form = { weekday: "long", hour: "2-digit", minute: "2-digit" };
  const own = deadline.toLocaleString("en-GB", form);
  if (own !== deadline.toLocaleString("en-GB", { ...form, timeZone: status.dataset.zone })) {
    status.append(` That is ${own} where you are.`);
  }
}

function dismissibleNotice() {
  const notice = document.querySelector(".notice");
  if (!notice) return;
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Hide" });
  button.addEventListener("click", () => notice.remove());
  notice.append(button);
}

function printButtons() {
  for (const button of document.querySelectorAll("[data-print]")) {
    button.removeAttribute("hidden");
    button.addEventListener("click", () => window.print());
  }
}

/** Unfolds whatever holds the place that the address points to. */
function revealPlace() {
  const place = document.getElementById(location.hash.slice(1));
  for (let fold = place?.closest("details"); fold; fold = fold.parentElement?.closest("details")) {
    fold.open = true;
  }
  place?.scrollIntoView();
}

localDeadline();
dismissibleNotice();
printButtons();
revealPlace();
window.addEventListener("hashchange", revealPlace);
