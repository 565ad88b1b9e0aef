// The replay of a finished game. src/report/story/replay.rs says what its numbers mean.
import { StoryMap, placeOf } from "./story-map.js";

/**
 * @typedef {import("./story-map.js").Point} Place
 * @typedef {{changes: number[][]}} Layer
 * @typedef {Layer & {id: string, name: string, knows: Record<number, number>}} General
 * @typedef {[number, number | null, Place, Place, number, number, string]} Ride
 * @typedef {{look: import("./story-map.js").Look, hex: string, at: Place, state: number}} Mark
 */

const GLIDE_MILLISECONDS = 900;
const TURN_MILLISECONDS = 2000;
const TURNS_THAT_THE_FALLEN_LIE = 3;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {{times: string[], looks: Mark["look"][], truth: Layer, generals: General[], rides: Ride[]}} */
const game = JSON.parse(part("replay-data").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (part("slider"));
const chooser = /** @type {HTMLSelectElement} */ (part("general"));
const onlyHis = /** @type {HTMLInputElement} */ (part("only-his"));
const chapters = document.querySelectorAll("noscript.chapter");
const last = game.times.length;
const invitation = part("readout").textContent ?? "";

const ground = /** @type {SVGSVGElement} */ (part("truth").querySelector("svg"));
const { width: groundWidth, height: groundHeight } = ground.viewBox.baseVal;
const camera = { x: 0, y: 0, scale: 1 };
let turn = 1;
/** The turn that the counters are gliding from, and when they set out. */
let glide = { from: 1, since: 0 };
let [player, frame] = [0, 0];
/** @type {Map<string, Mark>[]} The true field and the general's, in this turn and in the one that is glided from. */
let fields = [];

const general = () => game.generals.find(({ id }) => id === chooser.value);
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
/** @type {(from: Place, to: Place, share: number) => Place} */
const between = (from, to, share) => [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];

/**
 * @param {Layer | undefined} layer
 * @param {number} until
 */
function marksOf(layer, until) {
  /** @type {Map<string, Mark>} */
  const marks = new Map();
  for (const changes of layer?.changes.slice(0, until) ?? []) {
    for (let next = 0; next < changes.length; next += 4) {
      const [place = 0, column = 0, row = 0, state = 0] = changes.slice(next, next + 4);
      const [look, hex] = [game.looks[place], `${column},${row}`];
      const key = look?.force ?? `${place} ${hex}`;
      if (state < 0 || !look) marks.delete(key);
      else marks.set(key, { look, hex, at: placeOf(column, row), state });
    }
  }
  return marks;
}

/**
 * A courier is drawn on the straight line between his ends, and one who is lost falls halfway.
 * @param {number} time In turns, with the share of a glide.
 */
function ridersAt(time) {
  return game.rides.flatMap(([left, arrives, start, end, writer, reader, fate]) => {
    const ridden = time - left + 0.5;
    const share = arrives === null ? Math.min(ridden, 0.5) : ridden / (arrives - left + 1);
    if (share <= 0 || share >= 1 || arrives === null && ridden > TURNS_THAT_THE_FALLEN_LIE) return [];
    const [from, to, fallen] = [placeOf(...start), placeOf(...end), arrives === null && ridden >= 0.5];
    const outcome = arrives === null ? fate : arrives > last ? "still riding at the end" : `arriving ${game.times[arrives - 1]}`;
    const words = `A courier from ${game.looks[writer]?.name} to ${game.looks[reader]?.name}, sent ${game.times[left - 1]}, ${outcome}.`;
    return [{ from, to, at: between(from, to, share), side: game.looks[writer]?.side ?? 0, fallen, faint: fallen ? 1.15 - ridden * 0.3 : 1, words }];
  });
}

function draw() {
  frame = 0;
  const share = Math.min(1, (performance.now() - glide.since) / GLIDE_MILLISECONDS);
  const eased = share * share * (3 - 2 * share);
  const [truth = new Map(), belief = new Map(), oldTruth, oldBelief] = fields;
  /** @type {(old: Map<string, Mark> | undefined, key: string, mark: Mark) => Place} */
  const gliding = (old, key, { at }) => between(old?.get(key)?.at ?? at, at, eased);

  trueMap.draw([...truth].map(([key, mark]) => {
    const { look, hex, state } = mark;
    const more = [state >= 32 && `${Math.floor(state / 32)} ${look.symbol === "●" ? "guns" : "men"}`, state & 16 ? "routed" : state & 8 && "disrupted"];
    const words = `${[look.label, `hex ${hex}`, ...more].filter(Boolean).join(", ")}.`;
    return { look, words, at: gliding(oldTruth, key, mark), facing: state & 7, shaken: Boolean(state & 24), own: key === chooser.value };
  }), ridersAt(glide.from + (turn - glide.from) * eased));

  hisMap?.draw([...belief].map(([key, mark]) => {
    const { look, hex, at, state } = mark;
    const [news, real] = [state >> 1, truth.get(key)];
    const isWrong = real && Math.hypot(real.at[0] - at[0], real.at[1] - at[1]) > 75;
    const words = `${look.label}, hex ${hex}, ${state & 1 ? "found to have gone" : news ? `as of ${game.times[news - 1]}` : "in sight"}.${isWrong ? ` Really in hex ${real.hex}.` : ""}`;
    const faint = state & 1 ? 0.35 : news ? Math.max(0.45, 0.85 - 0.06 * (turn - news)) : 1;
    const isHisConcern = look.rank > 0 && look.rank >= (belief.get(chooser.value)?.look.rank ?? 0) - 2 && (look.rank > 1 || belief.size < 40);
    return { look, words, faint, at: gliding(oldBelief, key, mark), own: key === chooser.value, truly: isWrong && isHisConcern ? gliding(oldTruth, key, real) : undefined };
  }), []);
  if (share < 1) redraw();
}

function redraw() {
  const { clientWidth, clientHeight } = trueMap.canvas;
  camera.scale = Math.min(3, Math.max(camera.scale, Math.min(1, clientWidth / groundWidth, clientHeight / groundHeight)));
  /** @type {(middle: number, pixels: number, size: number) => number} */
  const held = (middle, pixels, size) => {
    const half = Math.min(pixels / camera.scale, size) / 2;
    return Math.min(Math.max(middle, half), size - half);
  };
  Object.assign(camera, { x: held(camera.x, clientWidth, groundWidth), y: held(camera.y, clientHeight, groundHeight) });
  frame ||= requestAnimationFrame(draw);
}

function showTheArmies() {
  const places = [...fields[0]?.values() ?? []].map(({ at }) => at);
  const [[left = 0, right = groundWidth] = [], [top = 0, bottom = groundHeight] = []] = [0, 1].map((axis) => {
    const sorted = places.map((place) => place[axis] ?? 0).sort((one, other) => one - other);
    // A few far-off vedettes must not shrink the battle.
    const strays = Math.floor(sorted.length / 25);
    return [sorted[strays], sorted.at(-1 - strays)];
  });
  const { clientWidth, clientHeight } = trueMap.canvas;
  const scale = Math.min(1.2, clientWidth / (right - left + 240), clientHeight / (bottom - top + 240));
  Object.assign(camera, { x: (left + right) / 2, y: (top + bottom) / 2, scale });
  redraw();
}

/**
 * @param {StoryMap | undefined} map
 * @param {string} title
 * @param {string} words
 */
function caption(map, title, words) {
  map?.canvas.setAttribute("aria-label", `${title}. ${words}`);
  map?.canvas.closest("figure")?.querySelector("[data-caption]")?.replaceChildren(words);
}

function filterDispatches() {
  for (const slip of part("chapter").querySelectorAll("[data-of]")) {
    slip.toggleAttribute("hidden", onlyHis.checked && !slip.getAttribute("data-of")?.split(" ").includes(chooser.value));
  }
}

/** @param {number} wanted */
function goTo(wanted) {
  const [from, him] = [turn, general()];
  turn = Math.min(Math.max(wanted, 1), last);
  const glides = Math.abs(turn - from) === 1 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  glide = { from, since: glides ? performance.now() : -Infinity };
  fields = [marksOf(game.truth, turn), marksOf(him, turn), ...fields.slice(0, 2)];

  const when = `${game.times[turn - 1]} · ${turn === last ? "The end" : `Turn ${turn}`}`;
  slider.value = String(turn);
  slider.setAttribute("aria-valuetext", when);
  slider.style.setProperty("--played", `${100 * (turn - 1) / (last - 1 || 1)}%`);
  part("when").textContent = when;
  part("readout").textContent = invitation;
  part("filter").lastElementChild?.replaceChildren(`Only dispatches to and from ${him?.name}`);
  const fallen = game.rides.filter(([left, arrives]) => left === turn && arrives === null).length;
  const riding = game.rides.filter(([left, arrives]) => left <= turn && turn <= (arrives ?? 0)).length;
  caption(trueMap, "The true map", `${counted(fields[0]?.size ?? 0, "force")}, and ${counted(riding, "courier")} riding${fallen ? `; ${fallen} lost` : ""}.`);
  const knows = him?.knows[turn];
  caption(hisMap, `The map of ${him?.name}`, knows === undefined ? "He is not on the field." : `He has ${knows}% of the other forces about right.`);

  // The server has escaped all that users wrote in it.
  if (turn !== from || !part("chapter").firstChild) part("chapter").innerHTML = chapters[turn - 1]?.textContent ?? "";
  filterDispatches();
  redraw();
}

/** @param {boolean} plays */
function setPlaying(plays) {
  clearInterval(player);
  player = plays ? setInterval(playOn, TURN_MILLISECONDS) : 0;
  part("play").textContent = plays ? "Pause" : "Play";
}

function playOn() {
  goTo(turn < last ? turn + 1 : 1);
  if (turn === last) setPlaying(false);
}

/** @param {number} wanted */
function stepTo(wanted) {
  setPlaying(false);
  goTo(wanted);
}

/**
 * Goes to "#turn-5", or to "#turn-5-2" for its second dispatch.
 * @param {string} hash
 */
function seek(hash) {
  const [, wanted, dispatch] = /^#turn-(\d+)(-\d+)?$/.exec(hash) ?? [];
  if (!wanted) return false;
  onlyHis.checked = false;
  stepTo(Number(wanted));
  const slip = dispatch ? document.getElementById(hash.slice(1)) : null;
  slip?.closest("details")?.setAttribute("open", "");
  slip?.classList.add("sought");
  slip?.setAttribute("tabindex", "-1");
  slip?.focus({ preventScroll: true });
  (slip ?? part("truth")).scrollIntoView();
  return true;
}

for (const drawn of ground.querySelectorAll(".mark, .courier")) drawn.remove();
ground.setAttribute("aria-hidden", "true");
const listener = {
  moved: redraw,
  touched: (/** @type {string[]} */ words) => part("readout").replaceChildren(words.slice(0, 3).join(" ") || invitation),
};
/** @type {(id: string, drawing: Node) => StoryMap} */
const mapIn = (id, drawing) => new StoryMap(/** @type {HTMLElement} */ (part(id).querySelector(".field-map")), /** @type {SVGSVGElement} */ (drawing), camera, listener);
const copy = /** @type {SVGSVGElement} */ (ground.cloneNode(true));
for (const named of copy.querySelectorAll("[id]")) named.removeAttribute("id");
const [trueMap, hisMap] = [mapIn("truth", ground), general() && mapIn("belief", copy)];
for (const tools of document.querySelectorAll(".time, .map-tools")) tools.removeAttribute("hidden");
for (const id of ["belief", "filter", "find"]) part(id).hidden = !hisMap;
// A player starts with his own general.
const own = document.querySelector("[data-own-general]")?.getAttribute("data-own-general");
if (own && game.generals.some(({ id }) => id === own)) chooser.value = own;

/** @type {Record<string, () => void>} */
const buttons = {
  earlier: () => stepTo(turn - 1),
  later: () => stepTo(turn + 1),
  play: () => {
    setPlaying(!player);
    if (player) playOn();
  },
  closer: () => { camera.scale *= 1.4; },
  farther: () => { camera.scale /= 1.4; },
  armies: showTheArmies,
  find: () => {
    const [x, y] = fields[0]?.get(chooser.value)?.at ?? [camera.x, camera.y];
    Object.assign(camera, { x, y, scale: Math.max(camera.scale, 0.7) });
  },
};
for (const [id, act] of Object.entries(buttons)) {
  part(id).addEventListener("click", () => {
    act();
    redraw();
  });
}
slider.addEventListener("input", () => stepTo(Number(slider.value)));
chooser.addEventListener("change", () => goTo(turn));
onlyHis.addEventListener("change", filterDispatches);
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a")?.getAttribute("href") : null;
  if (link && seek(link)) event.preventDefault();
});
window.addEventListener("hashchange", () => seek(location.hash));
new ResizeObserver(redraw).observe(trueMap.canvas);
goTo(1);
showTheArmies();
seek(location.hash);
