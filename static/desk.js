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
  field.onClick((target) => {
    const force = target.closest("[data-force]")?.getAttribute("data-force");
    const landmark = target.closest("[data-name]")?.getAttribute("data-name");
    if (landmark) putInText(landmark);
    if (force) {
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
 * Keeps the dispatch that he is writing in this browser, until the server has taken it.
 * @param {HTMLFormElement} form
 */
export function keepDraft(form) {
  const text = form.querySelector("textarea");
  const purpose = ["editing", "confirms", "answers", "as_of"].map((name) => new FormData(form).get(name) ?? "");
  const [key, sending] = [`draft ${form.action} ${form.dataset.keepDraft} ${purpose.join()}`, `sending ${form.action}`];
  const sent = sessionStorage.getItem(sending);
  sessionStorage.removeItem(sending);
  // Only a notice shows that it was taken; after a lost connection there is none.
  if (sent && document.querySelector(".notice")) localStorage.removeItem(sent);

  const draft = new URLSearchParams(localStorage.getItem(key) ?? "");
  const isBegunElsewhere = document.querySelector(".refusal") || new URLSearchParams(location.search).has("copy");
  if (text && draft.get("text") && !isBegunElsewhere) {
    const isAddressed = new URLSearchParams(location.search).has("to");
    for (const control of form.querySelectorAll("input:not([type=hidden]), select[name=to]")) {
      if (isAddressed || !(control instanceof HTMLInputElement || control instanceof HTMLSelectElement)) continue;
      if (control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type)) {
        control.checked = draft.getAll(control.name).includes(control.value);
        if (control.checked) control.closest("details")?.setAttribute("open", "");
      } else {
        control.value = draft.get(control.name) ?? control.value;
      }
    }
    text.value = draft.get("text") ?? "";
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
