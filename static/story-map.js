// One of the story's two maps: the ground as it came from the server, and a canvas of counters and couriers over it.

/**
 * @typedef {[number, number]} Point
 * @typedef {{force: string | null, side: number, symbol: string, name: string, label: string, rank: number}} Look
 * @typedef {{look: Look, at: Point, words: string, faint?: number, facing?: number, shaken?: boolean, own?: boolean, truly?: Point}} Counter
 * @typedef {{from: Point, at: Point, to: Point, side: number, fallen: boolean, faint: number, words: string}} Rider
 * @typedef {{x: number, y: number, scale: number}} Camera The ground's point in the middle, and pixels to its unit.
 */

const SIDE_COLOURS = ["#1f3f77", "#8a2419", "#22562c", "#4d2d7a"];
const PAPER = "#fffdf7";
const TOUCH_PIXELS = 22;

/** @param {number} side */
const colourOf = (side) => SIDE_COLOURS[side % SIDE_COLOURS.length] ?? "#000";

/**
 * The same sizes as in src/report/chart/grid.rs.
 * @param {number} column
 * @param {number} row
 * @returns {Point}
 */
export const placeOf = (column, row) => [20 + 30 * column, 34 * row + (column % 2 === 0 ? 34 : 17)];

export class StoryMap {
  /**
   * @param {HTMLElement} frame
   * @param {SVGSVGElement} ground
   * @param {Camera} camera Shared with the other map.
   * @param {{moved: () => void, touched: (words: string[]) => void}} listener
   */
  constructor(frame, ground, camera, listener) {
    this.ground = ground;
    this.camera = camera;
    this.listener = listener;
    this.width = 0;
    this.height = 0;
    this.canvas = Object.assign(document.createElement("canvas"), { tabIndex: 0 });
    this.canvas.setAttribute("role", "img");
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    /** @type {{at: Point, words: string}[]} What has been drawn, on the screen. */
    this.drawn = [];
    frame.replaceChildren(ground, this.canvas);
    this.followHands();
  }

  followHands() {
    const { canvas, camera, listener } = this;
    /** @type {Map<number, Point>} */
    const fingers = new Map();
    let travelled = 0;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, [event.clientX, event.clientY]);
      travelled = fingers.size > 1 ? Infinity : 0;
    });
    canvas.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
      const last = fingers.get(pointerId);
      if (!last) return;
      const other = [...fingers.values()].find((finger) => finger !== last);
      if (other) camera.scale *= Math.hypot(clientX - other[0], clientY - other[1]) / (Math.hypot(last[0] - other[0], last[1] - other[1]) || 1) || 1;
      camera.x -= (clientX - last[0]) / camera.scale / fingers.size;
      camera.y -= (clientY - last[1]) / camera.scale / fingers.size;
      travelled += Math.hypot(clientX - last[0], clientY - last[1]);
      fingers.set(pointerId, [clientX, clientY]);
      listener.moved();
    });
    canvas.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
    canvas.addEventListener("pointerup", ({ pointerId, offsetX, offsetY }) => {
      if (!fingers.delete(pointerId) || travelled > 8) return;
      const all = this.drawn.map(({ at, words }) => ({ words, off: Math.hypot(at[0] - offsetX, at[1] - offsetY) }));
      listener.touched(all.filter(({ off }) => off < TOUCH_PIXELS).sort((one, other) => one.off - other.off).map(({ words }) => words));
    });
    canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      camera.scale *= event.deltaY < 0 ? 1.1 : 0.91;
      listener.moved();
    });
    canvas.addEventListener("keydown", (event) => {
      /** @type {Record<string, [number, number, number]>} */
      const moves = { ArrowLeft: [-60, 0, 1], ArrowRight: [60, 0, 1], ArrowUp: [0, -60, 1], ArrowDown: [0, 60, 1], "+": [0, 0, 1.3], "=": [0, 0, 1.3], "-": [0, 0, 0.77] };
      const move = moves[event.key];
      if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      Object.assign(camera, { x: camera.x + move[0] / camera.scale, y: camera.y + move[1] / camera.scale, scale: camera.scale * move[2] });
      listener.moved();
    });
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  onScreen([x, y]) {
    const { camera, width, height } = this;
    return [(x - camera.x) * camera.scale + width / 2, (y - camera.y) * camera.scale + height / 2];
  }

  /**
   * @param {Counter[]} counters
   * @param {Rider[]} riders
   */
  draw(counters, riders) {
    const { canvas, pen, camera: { x, y, scale } } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    [this.width, this.height] = [width, height];
    const view = [x - width / 2 / scale, y - height / 2 / scale, width / scale, height / scale].join(" ");
    if (this.ground.getAttribute("viewBox") !== view) this.ground.setAttribute("viewBox", view);
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    this.drawn = [];

    const ranked = [...counters].sort((one, other) => Number(one.own ?? 0) - Number(other.own ?? 0) || one.look.rank - other.look.rank);
    for (const { at, truly } of ranked) if (truly) this.drawError(at, truly);
    for (const rider of riders) this.drawWay(rider);
    /** @type {Map<string, number>} */
    const stacks = new Map();
    const placed = ranked.map((counter) => {
      const stack = `${counter.at} ${counter.look.rank > 0}`;
      const below = Math.min(stacks.get(stack) ?? 0, 3);
      stacks.set(stack, below + 1);
      const [east, south] = this.onScreen(counter.at);
      const step = Math.max(2, 4 * scale) * below;
      return { counter, at: /** @type {Point} */ ([east + step, south - step]) };
    }).filter(({ at }) => at[0] > -40 && at[0] < width + 40 && at[1] > -40 && at[1] < height + 40);
    for (const { counter, at } of placed) this.drawCounter(counter, at);
    for (const rider of riders) this.drawRider(rider);
    this.drawNames(placed.reverse());
  }

  /**
   * Counters shrink with the map only so far, and generals least.
   * @param {Look} look
   */
  widthOf({ rank, force }) {
    return Math.max([force ? 7 : 11, 12, 19, 24, 29][rank] ?? 7, Math.min(rank > 0 ? 26 : 20, 44 / this.camera.scale) * this.camera.scale);
  }

  /**
   * @param {Counter} counter
   * @param {Point} at
   */
  drawCounter({ look, words, faint = 1, facing, shaken, own }, at) {
    const { pen } = this;
    const wide = this.widthOf(look);
    const tall = wide * (look.rank > 0 || !look.force ? 0.62 : 0.5);
    pen.save();
    pen.translate(...at);
    // A regiment's front lies across the way that it faces.
    if (facing && look.rank === 0) pen.rotate(((facing - 1) % 3 === 2 ? -1 : (facing - 1) % 3) * Math.PI / 3);
    Object.assign(pen, { globalAlpha: faint, fillStyle: shaken ? PAPER : colourOf(look.side), lineWidth: own ? 3 : 1 });
    pen.strokeStyle = own ? "#f0b400" : shaken ? colourOf(look.side) : PAPER;
    pen.fillRect(-wide / 2, -tall / 2, wide, tall);
    pen.strokeRect(-wide / 2, -tall / 2, wide, tall);
    if (wide >= (look.rank > 0 || !look.force ? 11 : 16)) {
      Object.assign(pen, { fillStyle: shaken ? colourOf(look.side) : "#fff", font: `bold ${Math.round(tall * 0.75)}px sans-serif` });
      pen.fillText(look.symbol, 0, 0.5, wide - 3);
    }
    pen.restore();
    this.drawn.push({ at, words });
  }

  /**
   * The highest ranks are named first, and a name that would cover another is left out.
   * @param {{counter: Counter, at: Point}[]} placed
   */
  drawNames(placed) {
    const { pen, camera: { scale } } = this;
    /** @type {[number, number, number][]} */
    const taken = [];
    const leastRank = scale > 1.3 ? 0 : scale > 0.55 ? 1 : 2;
    const isFew = placed.length < 40;
    Object.assign(pen, { font: "bold 13px 'Arial Narrow', sans-serif", strokeStyle: PAPER, lineWidth: 3.5 });
    for (const { counter: { look, own, faint = 1 }, at } of placed) {
      if (!look.name || look.rank < leastRank && !own && !isFew) continue;
      const [x, y, half] = [at[0], at[1] + this.widthOf(look) * 0.31 + 9, pen.measureText(look.name).width / 2 + 2];
      if (taken.some((other) => Math.abs(other[0] - x) < other[2] + half && Math.abs(other[1] - y) < 15)) continue;
      taken.push([x, y, half]);
      Object.assign(pen, { globalAlpha: Math.max(faint, 0.75), fillStyle: colourOf(look.side) });
      pen.strokeText(look.name, x, y);
      pen.fillText(look.name, x, y);
    }
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {string} colour
   * @param {number} faint
   */
  drawDashes(from, to, colour, faint) {
    const { pen } = this;
    pen.save();
    Object.assign(pen, { strokeStyle: colour, lineWidth: 1.6, globalAlpha: faint });
    pen.setLineDash([4, 4]);
    pen.beginPath();
    pen.moveTo(...this.onScreen(from));
    pen.lineTo(...this.onScreen(to));
    pen.stroke();
    pen.restore();
  }

  /**
   * @param {Point} believed
   * @param {Point} truly
   */
  drawError(believed, truly) {
    this.drawDashes(believed, truly, "#9c1a7c", 1);
    Object.assign(this.pen, { strokeStyle: "#9c1a7c", lineWidth: 2 });
    this.pen.beginPath();
    this.pen.arc(...this.onScreen(truly), 4, 0, 2 * Math.PI);
    this.pen.stroke();
  }

  /** @param {Rider} rider */
  drawWay({ from, at, to, side, fallen, faint }) {
    this.drawDashes(from, fallen ? at : to, colourOf(side), faint * 0.55);
  }

  /** @param {Rider} rider */
  drawRider({ at, side, fallen, faint, words }) {
    const { pen } = this;
    const place = this.onScreen(at);
    const shape = new Path2D(fallen ? "M-7-7L7 7M7-7L-7 7" : "M-7-5H7V5H-7zM-7-5L0 1L7-5");
    pen.save();
    pen.translate(...place);
    Object.assign(pen, { globalAlpha: faint, fillStyle: "#fff", strokeStyle: "#fff", lineWidth: fallen ? 8 : 3, lineCap: "round" });
    pen.stroke(shape);
    if (!fallen) pen.fillRect(-7, -5, 14, 10);
    Object.assign(pen, { strokeStyle: fallen ? "#211c14" : colourOf(side), lineWidth: fallen ? 4 : 1.5 });
    pen.stroke(shape);
    pen.restore();
    this.drawn.push({ at: place, words });
  }
}
