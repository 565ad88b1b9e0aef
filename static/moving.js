// The moderator moves troops by dragging them, by two taps, or with the arrow keys.

import { button, make } from "./elements.js";
import { sendAsItStands, sendInPlace, setField } from "./live.js";
import { ARROW_KEYS } from "./map/controls.js";

/**
 * @typedef {import("./map/grid.js").Hex} Hex
 * @typedef {import("./map/scene.js").Thing} Thing
 */

/** One for each ruling of this turn that can be undone. */
const undoFields = () => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("#entered [name=ruling]")]);

/** @param {import("./map/card.js").Card} card */
export function moveForces(card) {
  const { view } = card;
  /** @type {{force: Thing, to: Hex} | undefined} */
  let held;
  const tick = (/** @type {string} */ id) => /** @type {HTMLInputElement | null} */ (document.getElementById(id));
  const centre = (/** @type {Hex | undefined} */ hex) => view.ground.grid.centre(hex ?? [0, 0]);

  /**
   * @param {Thing} force
   * @param {Hex} to
   */
  function carry(force, to) {
    if (held?.force === force && String(held.to) === String(to)) return;
    held = { force, to };
    const [[x1, y1], [x2, y2]] = [centre(force.hex), centre(to)];
    const moved = tick("move-whole")?.checked ? view.commandOf(force) : [force];
    const pieces = moved.flatMap((thing) => thing.pieces).map((piece) => ({ ...piece, isOld: true, at: /** @type {Hex} */ ([piece.at[0] + x2 - x1, piece.at[1] + y2 - y1]) }));
    view.draw("held", [{ side: force.side, strokes: [{ ink: "courier", path: new Path2D(`M${x1} ${y1}L${x2} ${y2}`) }], pieces, labels: [] }]);
    view.showHexes(true);
    view.choose(force);
  }

  function putBack() {
    held = undefined;
    view.draw("held", []);
    view.showHexes(false);
  }

  async function putDown() {
    const carried = held;
    putBack();
    if (!carried || String(carried.to) === String(carried.force.hex)) return;
    /** @type {string[]} */
    let earlier = [];
    const { words, isRefusal } = await sendInPlace("move", (form) => {
      earlier = undoFields().map(({ value }) => value);
      setField(form, "#move-force", carried.force.id ?? "");
      setField(form, "#move-to", String(carried.to));
    });
    const undoing = undoFields().find(({ value }) => !earlier.includes(value))?.form;
    const undo = undoing ? [button("Undo", async () => card.say((await sendAsItStands(undoing)).words))] : [];
    if (isRefusal) card.close();
    else card.say(words, undo);
    card.keepClearOf(centre(carried.to));
  }

  /**
   * Puts there the force that is next to be placed. The answer brings a new form, which is set as this one was.
   * @param {Hex} hex
   */
  async function place(hex) {
    const isWhole = tick("place-whole")?.checked ?? true;
    await sendInPlace("place", (form) => setField(form, "#place-to", String(hex)));
    Object.assign(tick("place-whole") ?? {}, { checked: isWhole });
  }

  card.offer = (thing) => {
    if (!thing.id || !thing.hex) return [];
    const pickUp = () => {
      card.say(`${thing.name} is in hex ${thing.hex}. Pick his new hex.`, [], putBack);
      carry(thing, thing.hex ?? [0, 0]);
    };
    const game = /^\/games\/[^/]+/.exec(location.pathname)?.[0];
    return [button("Move", pickUp), make("a", { className: "button", href: `${game}/roster/${thing.id}` }, "Particulars")];
  };
  view.touch.grabbers.push((press) => {
    const force = held ? undefined : view.thingAt(press, ({ id }) => id);
    if (!force) return undefined;
    const [[x1, y1], [x, y]] = [view.pointAt(press), centre(force.hex)];
    return {
      move: (event) => {
        const [x2, y2] = view.pointAt(event);
        carry(force, view.ground.grid.hexAt([x + x2 - x1, y + y2 - y1]));
      },
      drop: () => void putDown(),
      cancel: putBack,
    };
  });
  view.touch.tappers.push((tap) => {
    if (held) {
      held.to = view.hexAt(tap);
      void putDown();
    } else if (document.getElementById("place")) {
      void place(view.hexAt(tap));
    } else {
      return false;
    }
    return true;
  });
  // Before the map's own keys, which would pan it.
  view.host.addEventListener("keydown", (event) => {
    const [force, step] = [view.chosen, ARROW_KEYS[event.key]];
    if (event.target !== view.frame || !force?.id || !force.hex) return;
    if (step) {
      event.preventDefault();
      const [column, row] = held?.to ?? force.hex;
      carry(force, view.ground.grid.hexAt(centre([column + step[0], row + step[1]])));
      view.reveal(centre(held?.to));
    } else if (event.key === "Enter") {
      void putDown();
    } else if (event.key === "Escape" && held) {
      event.stopPropagation();
      putBack();
    }
  }, true);

  const offerToShow = () => document.querySelectorAll("[data-show]").forEach((one) => one.removeAttribute("hidden"));
  offerToShow();
  document.addEventListener("swapped", offerToShow);
  document.addEventListener("click", ({ target }) => {
    const force = view.forces.get((target instanceof Element && target.closest("[data-show]")?.getAttribute("data-show")) || "");
    if (!force) return;
    view.frame.scrollIntoView({ block: "nearest" });
    if (force.hex) view.closeInOn(view.ground.grid.centre(force.hex));
    card.goTo(force);
  });
}
