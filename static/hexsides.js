// Finding the hexsides under a stroke.

import { centre, nearestHex } from "./map.js";

/** @typedef {import("./map.js").Hex} Hex */
/** @typedef {[number, number]} Point */
/** @typedef {{ hex: Hex, name: string, from: Point, to: Point }} Hexside */

const SIDES = ["N", "NE", "SE", "S", "SW", "NW"];
/** @type {Point[]} */
const CORNERS = [[-10, -17], [10, -17], [20, 0], [10, 17], [-10, 17], [-20, 0]];

/**
 * @param {Hex} hex
 * @returns {Hexside[]}
 */
function sidesOf(hex) {
  const [x, y] = centre(hex);
  /** @type {(number: number) => Point} */
  const corner = (number) => {
    const [east, south] = CORNERS[number % 6] ?? [0, 0];
    return [x + east, y + south];
  };
  return SIDES.map((side, number) => ({ hex, name: `${hex.join(",")} ${side}`, from: corner(number), to: corner(number + 1) }));
}

/**
 * @param {Point} point
 * @param {(side: Hexside) => Point} measuredFrom
 */
function nearest(point, measuredFrom) {
  /** @type {(side: Hexside) => number} */
  const distance = (side) => Math.hypot(measuredFrom(side)[0] - point[0], measuredFrom(side)[1] - point[1]);
  return sidesOf(nearestHex(point)).reduce((best, side) => (distance(side) < distance(best) ? side : best));
}

/** @type {(one: Point, other: Point) => Point} */
const halfway = (one, other) => [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2];

/** @param {Point} point */
const sideAt = (point) => nearest(point, (side) => halfway(side.from, side.to));

/**
 * A stroke snaps to the corners that it passes, which gives an unbroken line with no spurs. A click takes one side.
 * @param {Point[]} points
 * @returns {Hexside[]}
 */
export function sidesAlong(points) {
  /** @type {Point[]} */
  const corners = [];
  for (const point of points) {
    const corner = nearest(point, (side) => side.from).from;
    if (String(corner) === String(corners.at(-2))) corners.pop();
    else if (String(corner) !== String(corners.at(-1))) corners.push(corner);
  }
  if (corners.length < 2) return points.slice(0, 1).map(sideAt);
  return corners.slice(1).flatMap((to, place) => {
    const from = corners[place] ?? to;
    const hex = sideAt(halfway(from, to)).hex;
    const [first, last] = [String(from), String(to)].map((end) => sidesOf(hex).findIndex((side) => String(side.from) === end));
    if (first === undefined || last === undefined || first < 0 || last < 0) return [sideAt(halfway(from, to))];
    // Through the middle of a hex the stroke skips corners, so go round by the shorter way.
    const clockwise = (last - first + 6) % 6;
    const [start, count] = clockwise <= 3 ? [first, clockwise] : [last, 6 - clockwise];
    return [...sidesOf(hex), ...sidesOf(hex)].slice(start, start + count);
  });
}
