// Typing a name on the map goes to that counter, since Tab passes a hundred on the way.

/** A longer pause starts a new name. */
const PAUSE_MS = 1500;

/**
 * @param {import("./map.js").Field} field
 * @param {() => void} onLeaving called before the focus moves to another counter
 */
export function findByTyping(field, onLeaving) {
  let [typed, lastAt] = ["", 0];
  field.scroller.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const before = event.timeStamp - lastAt > PAUSE_MS ? "" : typed;
    if (!(before ? /^[\p{L}\p{N} .']$/u : /^[\p{L}\p{N}]$/u).test(event.key)) return;
    event.preventDefault();
    [typed, lastAt] = [before + event.key.toLowerCase(), event.timeStamp];
    const found = counterNamed(field.svg, typed);
    if (!found || found === document.activeElement) return;
    onLeaving();
    found.focus();
  });
}

/**
 * The counter whose description has those letters soonest, at the start of a word.
 * @param {SVGSVGElement} svg
 * @param {string} letters
 */
function counterNamed(svg, letters) {
  const counters = /** @type {SVGElement[]} */ ([...svg.querySelectorAll(".movable")]);
  const matches = counters.map((counter) => {
    const description = counter.querySelector("title")?.textContent ?? "";
    return { counter, at: ` ${description.toLowerCase()}`.indexOf(` ${letters}`) };
  });
  return matches.filter(({ at }) => at >= 0).sort((one, other) => one.at - other.at)[0]?.counter;
}
