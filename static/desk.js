// The player's comforts: his map helps him write and plan, and what he types saves itself.

import { announce, sendInPlace, setField } from "./live.js";

/** @param {string} name */
function putInText(name) {
  const text = document.getElementById("write-text");
  if (!(text instanceof HTMLTextAreaElement)) return;
  const gap = /\S$/.test(text.value.slice(0, text.selectionStart)) ? " " : "";
  text.setRangeText(gap + name, text.selectionStart, text.selectionEnd, "end");
  text.dispatchEvent(new Event("input", { bubbles: true }));
  text.focus();
}

/** @param {import("./map.js").Field} field */
export function writeByMap(field) {
  field.onClick((target, _, click) => {
    const force = target.closest("[data-force]")?.getAttribute("data-force");
    // A name is reached through any counter that lies over it, except the face of an officer's.
    const isOfficer = force && target.matches(".mark:not([data-unit]) > :is(rect, text)");
    const beneath = document.elementsFromPoint(click.clientX, click.clientY).find((part) => part.closest("[data-name]"));
    const landmark = (isOfficer ? null : (beneath ?? target))?.closest("[data-name]")?.getAttribute("data-name");
    if (landmark) {
      putInText(landmark);
    } else if (force) {
      setField(document, "#write-to", force);
      announce(`Your dispatch is addressed to ${document.querySelector("#write-to :checked")?.textContent}.`, false);
    }
  });
  const list = document.getElementById("write-landmark");
  if (!(list instanceof HTMLSelectElement)) return;
  document.getElementById("write-put")?.addEventListener("click", () => list.value && putInText(list.value));
}

/** @param {import("./map.js").Field} field */
export function planByMap(field) {
  field.onClick((target, hex) => {
    const force = target.closest("[data-force]")?.getAttribute("data-force") ?? "";
    void sendInPlace("route", (form) => {
      const blank = [...form.querySelectorAll(".stop")].at(-1) ?? form;
      setField(blank, "select", force);
      setField(blank, "input[type=text]", force ? "" : hex.join(","));
    });
  });
}

/**
 * Until he chooses for himself, what goes down his chain of command is an order, and all else a message.
 * @param {HTMLFormElement} form
 */
export function suggestKind(form) {
  const [to, kinds] = [form.elements.namedItem("to"), form.elements.namedItem("kind")];
  if (!(to instanceof HTMLSelectElement) || !(kinds instanceof RadioNodeList)) return;
  const untilChosen = new AbortController();
  for (const kind of kinds) kind.addEventListener("click", () => untilChosen.abort());
  to.addEventListener("change", () => {
    const group = to.selectedOptions[0]?.closest("optgroup")?.label ?? "";
    kinds.value = /under you|your command/.test(group) ? "order" : "message";
    form.dispatchEvent(new Event("input"));
  }, { signal: untilChosen.signal });
}

/**
 * Keeps the dispatch that he is writing in this browser, until the server has taken it.
 * @param {HTMLFormElement} form
 */
export function keepDraft(form) {
  const text = form.querySelector("textarea");
  const purpose = ["editing", "confirms", "answers", "as_of"].map((name) => new FormData(form).get(name) ?? "");
  // A reply has a draft of its own, so that it never takes over words meant for somebody else.
  purpose.push(new URLSearchParams(location.search).get("to") ?? "");
  const [key, sending] = [`draft ${form.action} ${form.dataset.keepDraft} ${purpose.join()}`, `sending ${form.action}`];
  const sent = sessionStorage.getItem(sending);
  sessionStorage.removeItem(sending);
  // Only a notice shows that it was taken; after a lost connection there is none.
  if (sent && document.querySelector(".notice")) localStorage.removeItem(sent);

  const draft = new URLSearchParams(localStorage.getItem(key) ?? "");
  const isBegunElsewhere = document.querySelector(".refusal") || new URLSearchParams(location.search).has("copy");
  if (text && draft.get("text") && !isBegunElsewhere) {
    for (const control of form.querySelectorAll("input:not([type=hidden]), select[name=to]")) {
      if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement)) continue;
      if (control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type)) {
        control.checked = draft.getAll(control.name).includes(control.value);
        if (control.checked) control.closest("details")?.setAttribute("open", "");
      } else {
        control.value = draft.get(control.name) ?? control.value;
      }
    }
    text.value = draft.get("text") ?? "";
    const steps = form.elements.namedItem("steps");
    if (steps instanceof HTMLTextAreaElement) {
      steps.value = draft.get("steps") ?? "";
      if (steps.value) steps.closest("details")?.setAttribute("open", "");
    }
    showState(form, "This is the draft that you left here. It is not sent until you save it.");
  }

  form.addEventListener("input", () => {
    const fields = [...new FormData(form)].filter(([name]) => name !== "csrf");
    localStorage.setItem(key, String(new URLSearchParams(fields.map(([name, value]) => [name, String(value)]))));
    showState(form, text?.value ? "Draft kept on this device. It is not sent until you save it." : "");
  });
  form.addEventListener("submit", () => sessionStorage.setItem(sending, key));
}

/**
 * @param {HTMLFormElement} form
 * @param {string} words
 */
function showState(form, words) {
  form.querySelector("[data-draft-state]")?.replaceChildren(words);
}
