// Where the story's turns come from: the server, one at a time, or the single file, which holds what changed in each.

import { fetchJson } from "./map/loading.js";
import { readGround, readThings } from "./map/scene.js";

/**
 * @typedef {import("./map/scene.js").Thing} Thing
 * @typedef {{chapter: string, frame: import("./map/scene.js").Frame, truth: Thing[], belief: Thing[]}} Turn
 * @typedef {object} Turns
 * @property {import("./map/scene.js").Ground} ground
 * @property {import("./map/scene.js").Underlay | null} underlay
 * @property {(turn: number, general: string) => Promise<Turn>} get
 */

/** @param {string} id */
export const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

/** @returns {Promise<Turns>} */
export async function openTurns() {
  return document.getElementById("film-data") ? fromTheFile() : fromTheServer();
}

/** @returns {Promise<Turns>} */
async function fromTheServer() {
  /** @type {(turn: number, general: string) => Promise<any>} */
  const fetchTurn = (turn, general) => fetchJson(`${location.pathname}?${new URLSearchParams({ part: "turn", turn: String(turn), general })}`);
  const { ground, underlay } = (await fetchTurn(1, "")).maps;
  return {
    ground: readGround(await fetchJson(ground)),
    underlay,
    get: async (turn, general) => {
      const { chapter, maps: { truth, belief } } = await fetchTurn(turn, general);
      return { chapter, frame: truth.frame, truth: readThings(truth.things), belief: readThings(belief?.things ?? []) };
    },
  };
}

/**
 * @param {string} packed JSON, deflated and in base 64
 * @returns {Promise<any[]>}
 */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/**
 * The numbers of the things that stand on a map after so many turns of changes.
 * @param {number[][]} changes
 */
function standing(changes) {
  /** @type {Set<number>} */
  const shown = new Set();
  for (const steps of changes) {
    let number = 0;
    for (const step of steps) {
      number += step;
      if (!shown.delete(number)) shown.add(number);
    }
  }
  return [...shown];
}

/**
 * src/report/story/film.rs writes this.
 * @returns {Turns}
 */
function fromTheFile() {
  /** @type {{reels: Record<string, string>, frames: Turn["frame"][], inParcel: number, parcels: string[]}} */
  const film = embedded("film-data");
  const chapters = document.querySelectorAll("noscript.chapter");
  /** @type {Map<string, Promise<any[]>>} */
  let unpacked = new Map();
  /** @type {Turns["get"]} */
  const get = async (turn, general) => {
    // What the last turn needed is kept for this one, and no more.
    const [before, needed] = [unpacked, (unpacked = new Map())];
    /** @type {(packed: string | undefined) => Promise<any[]>} */
    const open = async (packed) => {
      if (packed === undefined) return [];
      if (!needed.has(packed)) needed.set(packed, before.get(packed) ?? unpack(packed));
      return needed.get(packed);
    };
    /** @type {(reel: string) => Promise<Thing[]>} */
    const thingsOf = async (reel) => {
      const numbers = standing((await open(film.reels[reel])).slice(0, turn));
      const things = numbers.map(async (number) => (await open(film.parcels[Math.floor(number / film.inParcel)]))[number % film.inParcel]);
      return readThings(await Promise.all(things)).sort((one, other) => (one.rank ?? -1) - (other.rank ?? -1));
    };
    return {
      chapter: chapters[turn - 1]?.textContent ?? "",
      frame: film.frames[turn - 1] ?? [0, 0, 0, 0],
      truth: [...(await thingsOf("")), ...(await thingsOf(" couriers"))],
      belief: general ? await thingsOf(general) : [],
    };
  };
  return { ground: readGround(embedded("ground-data")), underlay: embedded("underlay-data"), get };
}
