// Comforts for every page. Each form works without them.

import { keepDraft, planByMap, suggestKind, writeByMap } from "./desk.js";
import { editMap } from "./editor.js";
import { pinPicture } from "./fitting.js";
import { announce } from "./live.js";
import { Field } from "./map.js";
import { moveForces } from "./moving.js";
import { readOrdersBack } from "./steps.js";

/** Adds the deadline in the reader's own zone, where the page gives it in another. */
function localDeadline() {
  const status = document.querySelector("[data-deadline]");
  if (!(status instanceof HTMLElement)) return;
  const deadline = new Date(status.dataset.deadline ?? "");
  /** @type {Intl.DateTimeFormatOptions} */
  const form = { weekday: "long", hour: "2-digit", minute: "2-digit" };
  const own = deadline.toLocaleString("en-GB", form);
  if (own !== deadline.toLocaleString("en-GB", { ...form, timeZone: status.dataset.zone })) {
    status.append(` Where you are, the deadline is ${own}.`);
  }
}

/** Puts the browser's own time zone first among the places, and fills it in where none has been chosen. */
function offerOwnZone() {
  const row = document.querySelector("[data-zones]");
  const [places, typed] = [row?.querySelector("select"), row?.querySelector("input[type=text]")];
  if (!row || !places || !(typed instanceof HTMLInputElement)) return;
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (own) places.add(new Option(`Where you are: ${own.split("/").pop()?.replaceAll("_", " ")}`, own), 1);
  if (own && row.hasAttribute("data-unchosen")) places.value = typed.value = own;
  places.addEventListener("change", () => (typed.value = places.value || typed.defaultValue));
  typed.addEventListener("input", () => (places.value = ""));
}

function charts() {
  for (const chart of document.querySelectorAll("[data-chart]")) {
    const [scroller, svg] = [chart.querySelector(".scroller"), chart.querySelector("svg")];
    if (!(scroller instanceof HTMLElement) || !svg) continue;
    const field = new Field(scroller, svg);
    const mode = chart.getAttribute("data-chart");
    if (mode === "whole") field.showAll();
    if (mode === "move") moveForces(field);
    if (mode === "edit") editMap(field);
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

/** Before a button ends the turn, says once if words or pictures elsewhere on the page would be left behind. */
function warnOfUnsaved() {
  let isWarned = false;
  document.addEventListener("submit", (event) => {
    if (isWarned || !(event.target instanceof HTMLFormElement) || !/\/(publish|close|start|done)$/.test(event.target.action)) return;
    const unsaved = [...document.querySelectorAll("textarea, input[type=file]")].find((field) => {
      const isSaved = field instanceof HTMLTextAreaElement && field.value === field.defaultValue && !["write-text", "note-text"].includes(field.id);
      return !isSaved && "value" in field && String(field.value).trim() && !field.hasAttribute("readonly");
    });
    if (!(unsaved instanceof HTMLElement)) return;
    event.preventDefault();
    isWarned = true;
    announce("What you typed here is not saved. Save it, or press that button again to go on without it.", true);
    unsaved.closest("details")?.setAttribute("open", "");
    unsaved.focus();
  });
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
offerOwnZone();
printButtons();
warnOfUnsaved();
charts();
readOrdersBack();
const scan = document.getElementById("scan");
if (scan instanceof HTMLImageElement) pinPicture(scan);
revealPlace();
window.addEventListener("hashchange", revealPlace);

// Last, since a browser that refuses storage stops the script here.
const dispatch = document.querySelector("form[data-keep-draft]");
if (dispatch instanceof HTMLFormElement) {
  suggestKind(dispatch);
  keepDraft(dispatch);
}
