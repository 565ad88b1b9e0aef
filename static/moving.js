// The moderator moves a force by dragging it, by two clicks, or with the arrow keys.

import { findByTyping } from "./finding.js";
import { announce, sendInPlace, setField } from "./live.js";
import { centre, parseHex } from "./map.js";

/** @typedef {import("./map.js").Hex} Hex */

/** @type {Record<string, Hex | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {import("./map.js").Field} field */
export function moveForces(field) {
  /**
   * The counter in hand, where it was drawn, and the hex that it is over.
   * @type {{ counter: SVGElement, place: string, hex: Hex } | null}
   */
  let held = null;

  function prepare() {
    for (const counter of field.svg.querySelectorAll(".mark[data-force]")) {
      counter.classList.add("movable");
      // Hundreds of regiments would bury the officers, and typing a name reaches them all.
      counter.setAttribute("tabindex", counter.hasAttribute("data-unit") ? "-1" : "0");
      counter.setAttribute("role", "button");
    }
    document.querySelector("#place [data-with-script]")?.removeAttribute("hidden");
  }

  /** @param {EventTarget | null} target */
  function counterOf(target) {
    const counter = target instanceof Element ? target.closest(".movable") : null;
    return counter instanceof SVGElement ? counter : null;
  }

  function putBack() {
    held?.counter.setAttribute("transform", held.place);
    held?.counter.classList.remove("held");
    held = null;
  }

  /** @param {SVGElement} counter */
  function pickUp(counter) {
    if (held?.counter === counter) return held;
    putBack();
    counter.classList.add("held");
    setField(document, "#move-force", counter.dataset.force ?? "");
    held = { counter, place: counter.getAttribute("transform") ?? "", hex: parseHex(counter.dataset.hex) };
    return held;
  }

  /** @param {Hex} hex */
  function carryTo(hex) {
    if (!held) return;
    held.hex = hex;
    held.counter.setAttribute("transform", `translate(${centre(hex).join(" ")})`);
    setField(document, "#move-to", hex.join(","));
  }

  async function putDown() {
    if (!held || held.hex.join(",") === held.counter.dataset.hex) return putBack();
    const [force, to] = [held.counter.dataset.force ?? "", held.hex.join(",")];
    held = null;
    await sendInPlace("move", (form) => {
      setField(form, "#move-force", force);
      setField(form, "#move-to", to);
    });
    prepare();
    const moved = field.svg.querySelector(`[data-force="${CSS.escape(force)}"]`);
    if (moved instanceof SVGElement) moved.focus({ preventScroll: true });
  }

  /**
   * Puts there the force that is next to be placed. The answer brings a new form, which is set as this one was.
   * @param {Hex} hex
   */
  async function place(hex) {
    const box = () => /** @type {HTMLInputElement | null} */ (document.querySelector("#place-whole"));
    const isWhole = box()?.checked ?? true;
    await sendInPlace("place", (form) => setField(form, "#place-to", hex.join(",")));
    const next = box();
    if (next) next.checked = isWhole;
    prepare();
  }

  field.svg.addEventListener("pointerdown", (press) => {
    const counter = counterOf(press.target);
    if (!counter || press.button !== 0) return;
    field.drag(press, (event) => {
      pickUp(counter);
      carryTo(field.hexAt(event));
    }, (event) => (event.type === "pointerup" ? void putDown() : putBack()));
  });
  // Otherwise a finger on a counter would scroll the map.
  field.svg.addEventListener("touchmove", (event) => counterOf(event.target) && event.preventDefault(), { passive: false });

  field.onClick((target, hex) => {
    const counter = counterOf(target);
    if (held) {
      if (counter !== held.counter) carryTo(hex);
      void putDown();
    } else if (counter) {
      pickUp(counter);
      announce(`${counter.querySelector("title")?.textContent}. Click its new hex, or click it again to leave it.`, false);
    } else if (document.getElementById("place")) {
      void place(hex);
    }
  });

  field.svg.addEventListener("keydown", (event) => {
    const [counter, step] = [counterOf(event.target), ARROWS[event.key]];
    if (counter && step) {
      event.preventDefault();
      const [column, row] = pickUp(counter).hex;
      carryTo([Math.max(0, column + step[0]), Math.max(0, row + step[1])]);
      counter.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === "Enter") {
      void putDown();
    } else if (event.key === "Escape" || event.key === "Tab") {
      putBack();
    }
  });
  findByTyping(field, putBack);
  prepare();
}
