// Comforts for every page. Each form works without them.

import { keepDraft, planByMap, writeByMap } from "./desk.js";
import { announce } from "./live.js";
import { Field } from "./map.js";
import { moveForces } from "./moving.js";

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

function charts() {
  for (const chart of document.querySelectorAll("[data-chart]")) {
    const [scroller, svg] = [chart.querySelector(".scroller"), chart.querySelector("svg")];
    if (!(scroller instanceof HTMLElement) || !svg) continue;
    const field = new Field(scroller, svg);
    const mode = chart.getAttribute("data-chart");
    if (mode === "move") moveForces(field);
    if (mode === "write") writeByMap(field);
    if (mode === "route") planByMap(field);
  }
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

for (const help of document.querySelectorAll("[data-with-script]")) help.removeAttribute("hidden");
announce(document.querySelector(".notice")?.textContent ?? "", false);
localDeadline();
printButtons();
charts();
revealPlace();
window.addEventListener("hashchange", revealPlace);

// Last, since a browser that refuses storage stops the script here.
const dispatch = document.querySelector("form[data-keep-draft]");
if (dispatch instanceof HTMLFormElement) keepDraft(dispatch);
