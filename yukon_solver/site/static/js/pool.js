/**
 * Reads a pool that was exported as JSON shards, loading only the files that a question needs.
 * No dependencies and no DOM. MIT licence.
 *
 * @typedef {object} PoolIndex
 * @property {string} format
 * @property {number} version
 * @property {string} id
 * @property {string} game
 * @property {number} count
 * @property {boolean} lines
 * @property {number} shard_size
 * @property {number} page_size
 * @property {number} buckets
 * @property {Record<string, number>} tiers
 *
 * @typedef {object} PoolDeal
 * @property {string | null} seed
 * @property {string} code
 * @property {number} moves
 * @property {number | null} difficulty
 * @property {string | null} tier
 * @property {string} [line]
 */

const FORMAT = "yukon-solver-shards";
const VERSION = 1;
const DAY_MS = 24 * 60 * 60 * 1000;

/** The CRC-32 of ASCII text, as zlib computes it. @param {string} text */
function crc32(text) {
  let crc = -1;
  for (const letter of text) {
    crc ^= letter.charCodeAt(0);
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 */
async function fetchJson(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}.`);
  return response.json();
}

export class Pool {
  /** @type {Map<string, any>} */
  #files = new Map();

  /** @param {string} folder The address of the folder that holds index.json. */
  static async open(folder) {
    const base = folder.replace(/\/$/, "");
    const index = await fetchJson(`${base}/index.json`, { cache: "no-cache" });
    if (index?.format !== FORMAT) throw new Error(`${base} does not hold a pool's shards.`);
    if (index.version !== VERSION) {
      throw new Error(`${base} has shards of version ${index.version}, not ${VERSION}.`);
    }
    return new Pool(base, index);
  }

  /**
   * @param {string} folder
   * @param {PoolIndex} index
   */
  constructor(folder, index) {
    this.folder = folder;
    this.index = index;
  }

  /** @param {string} name */
  async #load(name) {
    if (!this.#files.has(name)) {
      // The id keeps a cached file of an earlier build from being read against this index.
      this.#files.set(name, await fetchJson(`${this.folder}/${name}.json?id=${this.index.id}`));
    }
    return this.#files.get(name);
  }

  /**
   * The deal at a position from 0, counting only the deals of `tier` if one is given.
   * @param {number} position
   * @param {string} [tier]
   * @returns {Promise<PoolDeal>}
   */
  async at(position, tier) {
    if (!Number.isInteger(position) || position < 0 || position >= this.count(tier)) {
      throw new RangeError(`The pool has no such deal: it has ${this.count(tier)} of that kind.`);
    }
    const size = tier ? this.index.page_size : this.index.shard_size;
    const number = Math.floor(position / size);
    const entries = await this.#load(tier ? `tiers/${tier}-${number}` : `deals/${number}`);
    return tier ? this.at(entries[position % size]) : entries[position % size];
  }

  /** @param {string} [tier] */
  count(tier) {
    return tier ? (this.index.tiers[tier] ?? 0) : this.index.count;
  }

  /** @param {string} [tier] */
  random(tier) {
    return this.at(Math.floor(Math.random() * this.count(tier)), tier);
  }

  /** The same deal for everybody whose calendar shows the same date. */
  ofTheDay(date = new Date()) {
    const day = Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY_MS;
    return this.at(day % this.count());
  }

  /**
   * The pool's deal with this code, or null if it has none.
   * @param {string} code
   * @returns {Promise<PoolDeal | null>}
   */
  async find(code) {
    if (!this.count()) return null;
    const wanted = crc32(code);
    for (const [checksum, position] of await this.#load(`lookup/${wanted % this.index.buckets}`)) {
      if (checksum !== wanted) continue;
      // Two codes can share a checksum, so only the shard settles it.
      const found = await this.at(position);
      if (found.code === code) return found;
    }
    return null;
  }
}
