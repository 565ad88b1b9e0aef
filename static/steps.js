// Reads an order back as it is typed. The server does the reading, and does it again when the order is saved.

const PAUSE_MS = 400;

/** @typedef {{ typed: string, earlier: number, meant: string }} Choice */
/** @typedef {{ steps: string, lines: string[], choices?: Choice[], of_steps?: boolean }} Answer */

/** @type {WeakMap<HTMLElement, { timer?: number, asked?: string, steps?: string }>} */
const states = new WeakMap();

/** @param {HTMLElement} part */
function stateOf(part) {
  const state = states.get(part) ?? {};
  states.set(part, state);
  return state;
}

/**
 * @param {HTMLElement} part
 * @param {string[]} lines
 */
function show(part, lines) {
  const place = part.querySelector(".read-back");
  // A screen reader would say it again.
  if (place?.textContent === lines.join("")) return;
  place?.replaceChildren(...lines.map((line) => Object.assign(document.createElement("p"), { textContent: line })));
}

/**
 * @param {HTMLTextAreaElement} box
 * @param {Choice} choice
 */
function reword(box, { typed, earlier, meant }) {
  const pieces = box.value.split(typed);
  if (pieces.length <= earlier + 1) return;
  box.value = pieces.slice(0, earlier + 1).join(typed) + meant + pieces.slice(earlier + 1).join(typed);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
}

/**
 * A button for each thing that a doubtful name could mean.
 * @param {HTMLElement} part
 * @param {Answer} answer
 */
function offerChoices(part, { choices = [], of_steps }) {
  const place = part.querySelector("[data-choices]");
  const box = part.closest("form")?.elements.namedItem(`${of_steps ? "steps" : "text"}${part.dataset.row}`);
  if (!(place instanceof HTMLElement && box instanceof HTMLTextAreaElement)) return;
  place.hidden = choices.length === 0;
  place.replaceChildren(...choices.map((choice) => Object.assign(document.createElement("button"), {
    type: "button",
    textContent: `I mean ${choice.meant}`,
    onclick: () => reword(box, choice),
  })));
}

/** @param {HTMLElement} part */
async function readBack(part) {
  const form = part.closest("form");
  if (!form) return;
  const [fields, row, state] = [new FormData(form), part.dataset.row ?? "", stateOf(part)];
  const field = (/** @type {string} */ name) => String(fields.get(name) ?? "");
  const order = {
    csrf: field("csrf"),
    from: part.dataset.from || field("from"),
    to: field(row ? `force${row}` : "to"),
    text: field(`text${row}`),
    steps: field(`steps${row}`),
    alone: field(`alone${row}`),
    in_person: row ? "yes" : field("in_person"),
    waive: field("waive"),
  };
  part.hidden = field(`kind${row}`) !== "order";
  const body = new URLSearchParams(order);
  if (part.hidden || String(body) === state.asked) return;
  state.asked = String(body);

  /** @type {Answer} */
  let answer = { steps: "", lines: ["Choose the officer and write the order, and its steps are read back here."] };
  if (order.from && order.to && order.text.trim()) {
    try {
      answer = await (await fetch(part.dataset.steps ?? "", { method: "POST", body })).json();
    } catch {
      answer.lines = ["The order could not be read back just now. Its steps are shown when you save it."];
    }
  }
  // He may have typed on, and a later answer may have come first.
  if (state.asked !== String(body)) return;
  state.steps = answer.steps;
  show(part, answer.lines);
  offerChoices(part, answer);
}

/** @param {ParentNode} within */
function readSoon(within) {
  for (const part of within.querySelectorAll("[data-steps]")) {
    if (!(part instanceof HTMLElement)) continue;
    clearTimeout(stateOf(part).timer);
    stateOf(part).timer = setTimeout(() => void readBack(part), PAUSE_MS);
  }
}

/**
 * The plain steps start from the read-back. If he leaves them untouched, his text is read as before.
 * @param {HTMLElement} part
 */
function offerSteps(part) {
  const box = part.querySelector("textarea");
  if (!box || box.value) return;
  const offered = (box.value = stateOf(part).steps ?? "");
  const text = part.closest("form")?.elements.namedItem(`text${part.dataset.row}`);
  if (!(text instanceof HTMLTextAreaElement)) return;
  text.addEventListener("input", () => (box.value = box.value === offered ? "" : box.value), { once: true });
}

/** It listens on the document, since a route's form is replaced whenever a stop is added. */
export function readOrdersBack() {
  document.addEventListener("input", (event) => {
    const form = event.target instanceof Element && event.target.closest("form");
    if (form) readSoon(form);
  }, true);
  document.addEventListener("click", (event) => {
    const part = event.target instanceof Element && event.target.closest("summary")?.closest("[data-steps]");
    if (part instanceof HTMLElement && !part.querySelector("details[open]")) offerSteps(part);
  });
  readSoon(document);
}
