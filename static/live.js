// Sends a form without leaving the page, so that the map keeps its place.

/** Posts go one at a time, since each answer describes the whole page. */
let queue = Promise.resolve();

/**
 * Fills in a form and sends it, then takes from the answer its notice and every part marked `data-live`.
 * @param {string} formId
 * @param {(form: HTMLFormElement) => void} fill
 * @returns {Promise<void>}
 */
export function sendInPlace(formId, fill) {
  queue = queue.then(() => send(formId, fill));
  return queue;
}

/**
 * @param {string} formId
 * @param {(form: HTMLFormElement) => void} fill
 */
async function send(formId, fill) {
  const form = document.getElementById(formId);
  if (!(form instanceof HTMLFormElement)) return;
  fill(form);
  const { words, isRefusal } = await post(form.action, new FormData(form));
  announce(words, isRefusal);
}

/**
 * The same for a form that may be filled in again before its turn comes. The caller shows the answer.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [button]
 */
export function sendAsItStands(form, button) {
  const fields = new FormData(form, button);
  const answer = queue.then(() => post(form.action, fields));
  queue = answer.then(() => undefined);
  return answer;
}

/**
 * @param {string} action
 * @param {FormData} fields
 * @returns {Promise<{ words: string, isRefusal: boolean }>}
 */
async function post(action, fields) {
  const body = new URLSearchParams([...fields].map(([name, value]) => [name, String(value)]));
  // The same move made twice on purpose must not be taken for a double click.
  body.set("nonce", String(Math.random()));
  try {
    const answer = await fetch(action, { method: "POST", body });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    for (const part of document.querySelectorAll("[data-live]")) {
      part.replaceWith(page.getElementById(part.id) ?? part);
    }
    return { words: page.querySelector(answer.ok ? ".notice" : "main .prose")?.textContent ?? "", isRefusal: !answer.ok };
  } catch {
    return { words: "The server did not answer. Load the page again to see whether that was saved.", isRefusal: true };
  }
}

/**
 * Shows a notice under the clock, where it stays in sight.
 * @param {string} words
 * @param {boolean} isRefusal
 */
export function announce(words, isRefusal) {
  document.querySelector(".notice")?.remove();
  if (!words) return;
  const notice = Object.assign(document.createElement("p"), { className: isRefusal ? "notice refused" : "notice" });
  notice.setAttribute("role", isRefusal ? "alert" : "status");
  const hide = Object.assign(document.createElement("button"), { type: "button", textContent: "Hide" });
  hide.addEventListener("click", () => notice.remove());
  notice.append(Object.assign(document.createElement("span"), { textContent: words }), hide);
  document.querySelector(".bar")?.append(notice);
}

/**
 * @param {ParentNode} within
 * @param {string} selector
 * @param {string} value
 */
export function setField(within, selector, value) {
  const field = within.querySelector(selector);
  if (field instanceof HTMLInputElement || field instanceof HTMLSelectElement) {
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
