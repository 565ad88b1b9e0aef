// The map's editor. A stroke fills in its tool's form and sends it.

import { sidesAlong } from "./hexsides.js";
import { announce, sendAsItStands, setField } from "./live.js";
import { centre, nearestHex, parseHex } from "./map.js";

/** @typedef {import("./map.js").Hex} Hex */
/** @typedef {import("./hexsides.js").Point} Point */

/** A quick stroke is filled in at steps of this length, so that it misses no hex or corner. */
const STEP = 4;

/** @param {import("./map.js").Field} field */
export function editMap(field) {
  const { svg } = field;
  const size = () => svg.querySelector("#ground")?.getAttribute("data-size");
  const firstSize = size();
  const [columns, rows] = parseHex(firstSize);
  /** @param {Hex} hex */
  const isOnMap = ([column, row]) => column < columns && row < rows;

  /**
   * The chosen tool's form, if it draws.
   * @type {HTMLFormElement | null}
   */
  let form = null;
  /** @param {string} name */
  const typed = (name) => String((form && new FormData(form).get(name)) ?? "").trim();

  /** @param {string} tool */
  function choose(tool) {
    for (const part of document.querySelectorAll("[data-tool]")) part.toggleAttribute("hidden", part.getAttribute("data-tool") !== tool);
    document.querySelector(`#tools [value="${tool}"]`)?.setAttribute("checked", "");
    const chosen = document.querySelector(`form[data-tool="${tool}"]:not(#size)`);
    form = chosen instanceof HTMLFormElement ? chosen : null;
    svg.classList.toggle("drawn-on", form !== null);
    showBends();
  }

  /** A line that shows a stroke until the server has drawn it. */
  function newTrace() {
    const trace = document.createElementNS("http://www.w3.org/2000/svg", "path");
    trace.classList.add("trace");
    return svg.appendChild(trace);
  }

  const bends = newTrace();
  /** @param {Hex[]} hexes */
  const through = (hexes) => (hexes.length ? `M${hexes.map(centre).join(" ")}h0` : "");
  const typedHexes = () => (typed("hexes").match(/\d+ *, *\d+/g) ?? []).map(parseHex);
  function showBends() {
    bends.setAttribute("d", form?.id === "road" ? through(typedHexes()) : "");
  }

  /**
   * @param {HTMLFormElement} sent
   * @param {HTMLElement | null} [button]
   */
  async function send(sent, button) {
    const answer = sendAsItStands(sent, button);
    const cleared = [...sent.querySelectorAll(sent.id === "landmark" ? "[type=text], [name=was-aliases]" : "[name=hexes]")]
      .filter((input) => input instanceof HTMLInputElement)
      .map((input) => ({ input, value: input.value }));
    for (const { input } of cleared) input.value = "";
    setField(sent, "[name=was]", "");
    showBends();
    const { words, isRefusal } = await answer;
    if (isRefusal) for (const { input, value } of cleared) input.value ||= value;
    showBends();
    // A notice for every stroke would shift the map under his hand.
    announce(isRefusal ? words : "", true);
    document.getElementById("saved")?.replaceChildren(isRefusal ? "" : words);
    if (size() !== firstSize) location.reload();
  }

  /** @param {Point[]} points */
  function hexesUnder(points) {
    return points.map(nearestHex).filter(isOnMap).filter((hex, place, all) => String(hex) !== String(all[place - 1]));
  }

  /**
   * @param {Point[]} points
   * @returns {{ words: string[], line: string }}
   */
  function read(points) {
    if (form?.id === "hexside") {
      const sides = sidesAlong(points).filter((side) => isOnMap(side.hex));
      return { words: sides.map((side) => side.name), line: sides.map((side) => `M${side.from} ${side.to}`).join("") };
    }
    const hexes = hexesUnder(form?.id === "landmark" ? points.slice(-1) : points);
    return { words: hexes.map(String), line: through(hexes) };
  }

  /**
   * Fills the form with a landmark's names, to be changed there. With none, it is emptied for a new one.
   * @param {HTMLFormElement} tool
   * @param {Element | null} landmark
   */
  function pick(tool, landmark) {
    setField(tool, "[name=hex]", "");
    for (const name of ["was", "name"]) setField(tool, `[name=${name}]`, landmark?.getAttribute("data-name") ?? "");
    for (const name of ["was-aliases", "aliases"]) setField(tool, `[name=${name}]`, landmark?.getAttribute("data-aliases") ?? "");
  }

  /**
   * @param {HTMLFormElement} tool
   * @param {string[]} words
   * @param {Element | null} landmark The one that the stroke began on.
   */
  async function finish(tool, words, landmark) {
    if (words.length === 0) return;
    if (tool.id === "landmark") {
      if (landmark) {
        pick(tool, landmark);
        if (!field.dragged) return;
      }
      setField(tool, "[name=hex]", words.join(""));
      if (!typed("was") && !typed("name")) return document.getElementById("landmark-name")?.focus();
    } else {
      const isRoad = tool.id === "road" && typed("kind") !== "erase";
      setField(tool, "[name=hexes]", [isRoad ? typed("hexes") : "", ...words].join(" ").trim());
      if (isRoad && words.length === 1) return;
    }
    await send(tool);
  }

  svg.addEventListener("pointerdown", (press) => {
    const tool = form;
    if (!tool || press.button !== 0 || !press.isPrimary) return;
    const landmark = press.target instanceof Element ? press.target.closest("[data-aliases]") : null;
    const [points, trace] = [[field.pointAt(press)], newTrace()];
    if (["terrain", "height"].includes(tool.id)) trace.classList.add(typed("wide") ? "wide" : "brush");
    trace.setAttribute("d", read(points).line);
    field.drag(press, (event) => {
      const [[x1, y1], [x2, y2]] = [points.at(-1) ?? [0, 0], field.pointAt(event)];
      const steps = Math.ceil(Math.hypot(x2 - x1, y2 - y1) / STEP);
      for (let step = 1; step <= steps; step++) points.push([x1 + ((x2 - x1) * step) / steps, y1 + ((y2 - y1) * step) / steps]);
      trace.setAttribute("d", read(points).line);
    }, async (event) => {
      if (event.type === "pointerup") await finish(tool, read(points).words, landmark);
      trace.remove();
    }, true);
  });

  document.addEventListener("submit", (event) => {
    if (!(event.target instanceof HTMLFormElement) || event.target.id === "size") return;
    event.preventDefault();
    void send(event.target, event.submitter);
  });
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
    const undo = document.getElementById("undo");
    if (event.key === "z" && (event.ctrlKey || event.metaKey) && !isTyping && undo instanceof HTMLFormElement) void send(undo);
  });
  document.getElementById("landmark")?.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLSelectElement) || !target.form) return;
    const drawn = [...svg.querySelectorAll("[data-aliases]")];
    pick(target.form, drawn.find((landmark) => landmark.getAttribute("data-name") === target.value) ?? null);
  });
  document.getElementById("road")?.addEventListener("input", showBends);
  const chosen = () => document.querySelector("#tools :checked")?.getAttribute("value") ?? "look";
  document.getElementById("tools")?.addEventListener("change", () => choose(chosen()));
  choose(chosen());
}
