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
  const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  // The same move made twice on purpose must not be taken for a double click.
  body.set("nonce", String(Math.random()));
  try {
    const answer = await fetch(form.action, { method: "POST", body });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    for (const part of document.querySelectorAll("[data-live]")) {
      part.replaceWith(page.getElementById(part.id) ?? part);
    }
    announce(page.querySelector(answer.ok ? ".notice" : "main .prose")?.textContent ?? "", !answer.ok);
  } catch {
    announce("The server did not answer. Load the page again to see whether that was saved.", true);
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
