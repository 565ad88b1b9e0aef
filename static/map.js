// Panning and zooming a map, and finding hexes on it. Without this the map still scrolls.

/** @typedef {[number, number]} Hex */

// The same sizes as in src/report/chart/grid.rs.
const COLUMN = 30;
const ROW = 34;
const DRAG_PIXELS = 5;
const WHEEL_RESTS_MS = 200;

/**
 * @param {Hex} hex
 * @returns {[number, number]}
 */
export function centre([column, row]) {
  return [20 + COLUMN * column, ROW * row + (column % 2 === 0 ? ROW : ROW / 2)];
}

/**
 * @param {string | null | undefined} text
 * @returns {Hex}
 */
export function parseHex(text) {
  const [column = 0, row = 0] = (text ?? "").split(",").map(Number);
  return [column, row];
}

/**
 * @param {[number, number]} point
 * @returns {Hex}
 */
export function nearestHex([x, y]) {
  const left = Math.floor((x - 20) / COLUMN);
  /** @type {(column: number) => Hex} */
  const nearestIn = (column) => [column, Math.max(0, Math.round((y - centre([column, 0])[1]) / ROW))];
  /** @type {(hex: Hex) => number} */
  const distance = (hex) => Math.hypot(centre(hex)[0] - x, centre(hex)[1] - y);
  const [one, other] = [nearestIn(Math.max(0, left)), nearestIn(Math.max(0, left + 1))];
  return distance(one) <= distance(other) ? one : other;
}

export class Field {
  /**
   * @param {HTMLElement} scroller
   * @param {SVGSVGElement} svg
   */
  constructor(scroller, svg) {
    this.scroller = scroller;
    this.svg = svg;
    this.scale = svg.width.baseVal.value / svg.viewBox.baseVal.width;
    /** The last press was a drag, so the click that ends it is not meant. */
    this.dragged = false;
    /** How far the wheel has zoomed since the map was last drawn. */
    this.stretched = 1;
    this.resting = 0;

    const chart = scroller.parentElement;
    chart?.querySelector(".actions")?.removeAttribute("hidden");
    for (const button of chart?.querySelectorAll("[data-zoom]") ?? []) {
      button.addEventListener("click", () => this.zoom(Number(button.getAttribute("data-zoom"))));
    }
    const readout = chart?.querySelector("[data-readout]");
    svg.addEventListener("pointermove", (event) => readout?.replaceChildren(`Hex ${this.hexAt(event).join(",")}`));
    scroller.addEventListener("keydown", (event) => {
      if (["+", "=", "-"].includes(event.key) && !event.ctrlKey && !event.metaKey) this.zoom(event.key === "-" ? 0.77 : 1.3);
    });
    scroller.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.stretch(event.deltaY < 0 ? 1.1 : 0.91);
    });
    svg.addEventListener("pointerdown", (event) => this.pan(event));
    this.lookAt(...centre(parseHex(svg.dataset.focus)));
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  lookAt(x, y) {
    this.scroller.scrollTo(x * this.scale - this.scroller.clientWidth / 2, y * this.scale - this.scroller.clientHeight / 2);
  }

  /** @param {number} scale */
  allowed(scale) {
    const [{ clientWidth, clientHeight }, { width, height }] = [this.scroller, this.svg.viewBox.baseVal];
    return Math.min(3, Math.max(scale, Math.min(1, clientWidth / width, clientHeight / height)));
  }

  /** @returns {[number, number]} In pixels. */
  middle() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
    // A map that is narrower than its frame lies in the middle of it.
    return [scrollLeft + Math.min(clientWidth, this.svg.width.baseVal.value) / 2, scrollTop + clientHeight / 2];
  }

  /** @param {number} factor */
  zoom(factor) {
    const [[x, y], before] = [this.middle(), this.scale];
    const { width, height } = this.svg.viewBox.baseVal;
    this.scale = this.allowed(before * this.stretched * factor);
    this.stretched = 1;
    this.svg.style.cssText = "";
    this.svg.setAttribute("width", String(width * this.scale));
    this.svg.setAttribute("height", String(height * this.scale));
    this.lookAt(x / before, y / before);
  }

  /**
   * A thousand counters cannot be drawn in one frame, so the picture is only stretched until the wheel rests.
   * @param {number} factor
   */
  stretch(factor) {
    const { style } = this.svg;
    style.transformOrigin ||= this.middle().map((pixels) => `${pixels}px`).join(" ");
    this.stretched = this.allowed(this.scale * this.stretched * factor) / this.scale;
    style.willChange = "scale";
    style.scale = String(this.stretched);
    clearTimeout(this.resting);
    this.resting = window.setTimeout(() => this.zoom(1), WHEEL_RESTS_MS);
  }

  showAll() {
    // Zooming out stops at the whole field.
    this.zoom(0);
  }

  /**
   * Follows a press until it is let go.
   * @param {PointerEvent} press
   * @param {(event: PointerEvent) => void} move
   * @param {(event: PointerEvent) => void} [drop]
   * @param {boolean} [dropsAClick] Whether a press that has not moved is dropped too.
   */
  drag(press, move, drop, dropsAClick) {
    const pressed = new AbortController();
    const options = { signal: pressed.signal };
    window.addEventListener("pointermove", (event) => {
      if (event.pointerId !== press.pointerId) return;
      this.dragged ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > DRAG_PIXELS;
      if (this.dragged) move(event);
    }, options);
    for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
      window.addEventListener(end, (event) => {
        pressed.abort();
        if (this.dragged || dropsAClick) drop?.(event);
      }, options);
    }
  }

  /**
   * A finger scrolls the map by itself; a mouse needs help.
   * @param {PointerEvent} press
   */
  pan(press) {
    this.dragged = false;
    const isTaken = press.target instanceof Element && press.target.closest(".movable, .drawn-on");
    if (press.pointerType !== "mouse" || press.button !== 0 || isTaken) return;
    const { scrollLeft, scrollTop } = this.scroller;
    this.drag(press, (event) => this.scroller.scrollTo(scrollLeft + press.clientX - event.clientX, scrollTop + press.clientY - event.clientY));
  }

  /**
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  pointAt(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    return [x, y];
  }

  /** @param {MouseEvent} event */
  hexAt(event) {
    return nearestHex(this.pointAt(event));
  }

  /** @param {(target: Element, hex: Hex, click: MouseEvent) => void} act */
  onClick(act) {
    this.svg.addEventListener("click", (event) => {
      if (!this.dragged && event.target instanceof Element) act(event.target, this.hexAt(event), event);
    });
  }
}
