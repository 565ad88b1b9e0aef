// A map that pans and zooms. While it moves the last painting is only shifted, and it is painted afresh when it rests.

import { make } from "../elements.js";
import { d3 } from "../vendor/d3-zoom.js";
import { Labels } from "./labels.js";
import { Painter } from "./painter.js";
import { CLOSEST_DETAIL, endsOf } from "./scene.js";
import { Touch } from "./touch.js";

/**
 * @typedef {import("./scene.js").Thing} Thing
 * @typedef {import("./grid.js").Point} Point
 */

const MOST_SCALE = 3;
/** A frame is shown no larger than this, however few troops are in it. */
const MOST_OPENING_SCALE = 1.2;
/** So many pixels beyond each edge are painted, so that a short pan shows no blank. */
const RIM = 120;
/** In a long pan or pinch, blank edges are filled no more often than this. */
const REPAINT_MS = 700;
const REACH_OF_A_TAP = 20;

export class MapView {
  /**
   * @param {HTMLElement} host
   * @param {import("./scene.js").Ground} ground
   * @param {boolean} wheelZooms Otherwise the wheel scrolls the page, unless Ctrl is held.
   */
  constructor(host, ground, wheelZooms) {
    this.host = host;
    this.ground = ground;
    /** @type {{image: HTMLImageElement, place: import("./scene.js").Underlay} | null} */
    this.under = null;
    /** @type {Map<string, Thing[]>} The scene, and what tools draw over it. */
    this.drawn = new Map([["scene", []]]);
    /** @type {Map<string, Thing>} */
    this.forces = new Map();
    /** @type {Set<string>} The overlays that are turned off, and "grid". */
    this.hidden = new Set(["grid"]);
    this.isChoosingAHex = false;
    /** @type {Thing | undefined} */
    this.chosen = undefined;
    /** @type {import("./scene.js").Frame} */
    this.home = [0, 0, 0, 0];
    /** @type {(() => void) | undefined} A move that waits until the map has a size. */
    this.awaited = undefined;

    this.canvas = make("canvas");
    this.backdrop = make("canvas");
    this.labels = new Labels();
    this.frame = make("div", { className: "map-frame", tabIndex: 0 }, this.canvas, this.labels.layer);
    this.frame.setAttribute("role", "group");
    this.frame.setAttribute("aria-label", "Map");
    host.prepend(this.frame);
    this.touch = new Touch(this.frame);

    /** @type {import("./painter.js").Camera} */
    this.camera = d3.zoomIdentity;
    this.painted = { camera: this.camera, at: 0, width: 0, height: 0 };
    /** What the next frame must do again. */
    this.stale = { ground: true, labels: true, frame: 0 };
    this.selection = d3.select(/** @type {Element} */ (this.frame));
    this.zoom = d3.zoom()
      .filter((event) => (event.type === "wheel" ? wheelZooms || event.ctrlKey : !event.button && !this.touch.drag))
      .on("zoom", ({ transform }) => this.slide(transform))
      .on("end", () => this.camera !== this.painted.camera && this.repaint("ground"));
    this.selection.call(this.zoom).on("dblclick.zoom", null);
    new ResizeObserver(() => this.resize()).observe(this.frame);
  }

  resize() {
    const [{ clientWidth, clientHeight }, [width, height]] = [this.frame, this.ground.size];
    if (!clientWidth || !clientHeight) return;
    const slack = 0.08 * Math.max(width, height);
    this.zoom.scaleExtent([Math.min(0.3, 0.95 * clientWidth / width, 0.95 * clientHeight / height), MOST_SCALE]);
    this.zoom.translateExtent([[-slack, -slack], [width + slack, height + slack]]);
    const { awaited } = this;
    this.awaited = undefined;
    awaited?.();
    this.repaint("ground");
  }

  /**
   * @param {Point} middle
   * @param {(width: number, height: number) => number} scaleFor
   */
  look(middle, scaleFor) {
    const { clientWidth, clientHeight } = this.frame;
    if (!clientWidth || !clientHeight) return void (this.awaited = () => this.look(middle, scaleFor));
    this.resize();
    this.zoom.scaleTo(this.selection, scaleFor(clientWidth, clientHeight));
    this.zoom.translateTo(this.selection, ...middle);
  }

  goHome() {
    const [left, top, right, bottom] = this.home[0] < this.home[2] ? this.home : [0, 0, ...this.ground.size];
    const [east, south] = [[left, right], [top, bottom]].map(([first = 0, last = 0], axis) => [Math.max(first, 0), Math.min(last, this.ground.size[axis] ?? last)]);
    const [[x1 = 0, x2 = 1] = [], [y1 = 0, y2 = 1] = []] = [east, south];
    const { clientWidth, clientHeight } = this.frame;
    if (!clientWidth || !clientHeight) return void (this.awaited = () => this.goHome());
    const scale = Math.min(MOST_OPENING_SCALE, clientWidth / (x2 - x1), clientHeight / (y2 - y1));
    /** @type {(middle: number, pixels: number, size: number) => number} So that no room is spent beyond the map's edge. */
    const held = (middle, pixels, size) => (pixels / scale < size ? Math.max(pixels / scale / 2, Math.min(size - pixels / scale / 2, middle)) : middle);
    this.look([held((x1 + x2) / 2, clientWidth, this.ground.size[0]), held((y1 + y2) / 2, clientHeight, this.ground.size[1])], () => scale);
  }

  /** @returns {Point} */
  middle() {
    const { k, x, y } = this.camera;
    return [(this.frame.clientWidth / 2 - x) / k, (this.frame.clientHeight / 2 - y) / k];
  }

  /**
   * Pans, unless it is well in view.
   * @param {Point} point
   */
  reveal(point) {
    const [[x, y], { clientWidth, clientHeight }] = [this.pixelOf(point), this.frame];
    if (Math.abs(x / clientWidth - 0.5) > 0.4 || Math.abs(y / clientHeight - 0.5) > 0.35) this.look(point, () => this.camera.k);
  }

  /**
   * Puts it in the middle, and near enough to make out regiments.
   * @param {Point} point
   */
  closeInOn(point) {
    this.look(point, () => Math.max(this.camera.k, MOST_OPENING_SCALE));
  }

  /** @param {import("./painter.js").Camera} camera */
  slide(camera) {
    const { painted } = this;
    const ratio = (this.camera = camera).k / painted.camera.k;
    const [left, top] = [camera.x - ratio * (painted.camera.x + RIM), camera.y - ratio * (painted.camera.y + RIM)];
    this.canvas.style.transform = `translate(${left}px, ${top}px) scale(${ratio})`;
    this.labels.follow(camera);
    const shortfall = Math.max(left, top, painted.width - left - ratio * (painted.width + 2 * RIM), painted.height - top - ratio * (painted.height + 2 * RIM));
    if (shortfall > 40 && performance.now() - painted.at > REPAINT_MS) this.repaint("ground");
  }

  /** @param {"ground" | "labels" | "things"} from Each implies those after it. */
  repaint(from) {
    const { stale } = this;
    stale.ground ||= from === "ground";
    stale.labels ||= from !== "things";
    this.host.removeAttribute("data-painted");
    stale.frame ||= requestAnimationFrame(() => this.paint());
  }

  paint() {
    const { canvas, backdrop, stale, ground, camera, frame: { clientWidth: width, clientHeight: height } } = this;
    stale.frame = 0;
    if (!width || !height) return;
    const [density, shifted] = [Math.min(2, devicePixelRatio), { k: camera.k, x: camera.x + RIM, y: camera.y + RIM }];
    const size = { width: Math.round((width + 2 * RIM) * density), height: Math.round((height + 2 * RIM) * density) };
    if (stale.ground || camera !== this.painted.camera) {
      if (canvas.width !== size.width || canvas.height !== size.height) [canvas, backdrop].forEach((one) => Object.assign(one, size));
      new Painter(backdrop, ground, shifted, density).ground(this.under, this.isChoosingAHex || !this.hidden.has("grid"));
      [this.painted, stale.labels] = [{ camera, at: performance.now(), width, height }, true];
      Object.assign(canvas.style, { width: `${size.width / density}px`, height: `${size.height / density}px`, transform: `translate(${-RIM}px, ${-RIM}px)` });
    }
    const [painter, things] = [new Painter(canvas, ground, shifted, density), this.things()];
    painter.pen.resetTransform();
    painter.pen.clearRect(0, 0, size.width, size.height);
    painter.pen.drawImage(backdrop, 0, 0);
    if (this.chosen) painter.glow(this.commandOf(this.chosen));
    painter.things(things);
    if (stale.labels) {
      this.host.dispatchEvent(new Event("rested"));
      this.labels.lay(things, ground, camera, { x: width / 2, y: height / 2, width, height }, this.covers(), (thing) => this.chainOf(thing));
    }
    Object.assign(stale, { ground: false, labels: false });
    this.host.setAttribute("data-painted", "");
  }

  covers() {
    const frame = this.frame.getBoundingClientRect();
    const boxes = [...this.host.querySelectorAll(".map-cover")].map((cover) => cover.getBoundingClientRect()).filter(({ width }) => width > 0);
    return boxes.map(({ x, y, width, height }) => ({ x: x - frame.x + width / 2, y: y - frame.y + height / 2, width, height }));
  }

  things() {
    return [this.ground.things, ...this.drawn.values()].flat().filter(({ overlay }) => !overlay || !this.hidden.has(overlay));
  }

  /**
   * @param {string} layer "scene", or a tool's own name.
   * @param {Thing[]} things
   */
  draw(layer, things) {
    this.drawn.set(layer, things);
    if (layer === "scene") {
      this.forces = new Map(things.flatMap((thing) => (thing.id ? [[thing.id, thing]] : [])));
      this.chosen = this.forces.get(this.chosen?.id ?? "");
    }
    this.repaint(layer === "scene" ? "labels" : "things");
  }

  /** @param {Thing | undefined} thing */
  choose(thing) {
    this.chosen = thing;
    this.repaint("things");
  }

  /** @param {boolean} isChoosing */
  showHexes(isChoosing) {
    if (this.isChoosingAHex !== isChoosing) this.repaint("ground");
    this.isChoosingAHex = isChoosing;
  }

  /**
   * A force, and then those above it.
   * @param {Thing} force
   */
  chainOf(force) {
    const chain = [force];
    for (let above = this.forces.get(force.above ?? ""); above && !chain.includes(above); above = this.forces.get(above.above ?? "")) chain.push(above);
    return chain;
  }

  /** @param {Thing} head */
  commandOf(head) {
    return head.id ? [...this.forces.values()].filter((force) => this.chainOf(force).includes(head)) : [head];
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  pixelOf([east, south]) {
    return [this.camera.k * east + this.camera.x, this.camera.k * south + this.camera.y];
  }

  /**
   * @param {{clientX: number, clientY: number}} event
   * @returns {Point}
   */
  pointAt({ clientX, clientY }) {
    const [box, { k, x, y }] = [this.frame.getBoundingClientRect(), this.camera];
    return [(clientX - box.x - x) / k, (clientY - box.y - y) / k];
  }

  /** @param {{clientX: number, clientY: number}} event */
  hexAt(event) {
    return this.ground.grid.hexAt(this.pointAt(event));
  }

  /**
   * The sign under a pointer, or else the label, or else the nearest sign. Except close in, a regiment stands for its brigade.
   * @param {{clientX: number, clientY: number}} event
   * @param {(thing: Thing) => unknown} [counts]
   */
  thingAt(event, counts = (thing) => thing.about) {
    const [point, detail] = [this.pointAt(event), this.ground.detail(this.camera.k)];
    let nearest = { off: REACH_OF_A_TAP, thing: /** @type {Thing | undefined} */ (undefined) };
    for (const thing of this.things().filter(counts)) {
      for (const piece of thing.pieces.filter(({ details }) => details & detail)) {
        const off = Math.max(2, this.camera.k * distanceToLine(point, ...endsOf(piece)));
        if (off <= nearest.off) nearest = { off, thing };
      }
    }
    const labelled = nearest.off > 6 ? this.labels.thingAt(this.pixelOf(point)) : undefined;
    const found = labelled && counts(labelled) ? labelled : nearest.thing;
    const brigade = found?.rank === 0 && detail < CLOSEST_DETAIL && found.pieces.some(({ length }) => length) ? this.forces.get(found.above ?? "") : undefined;
    return brigade?.rank === 1 && counts(brigade) ? brigade : found;
  }
}

/** @type {(point: Point, from: Point, to: Point) => number} */
export function distanceToLine([x, y], [x1, y1], [x2, y2]) {
  const [east, south] = [x2 - x1, y2 - y1];
  const share = Math.max(0, Math.min(1, ((x - x1) * east + (y - y1) * south) / (east * east + south * south || 1)));
  return Math.hypot(x1 + share * east - x, y1 + share * south - y);
}
