/**
 * Reads a pool that was exported as JSON shards, loading only the files that a question needs.
 * No dependencies and no DOM. MIT licence.
 */

/**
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
 * @property {number} [id_buckets]
 * @property {{ from: string, position: number, count: number }[]} [calendar]
 * @property {boolean} [steps]
 *
 * @typedef {object} Step A move as a front end needs it for an animation.
 * @property {string} move
 * @property {string} from
 * @property {string} to
 * @property {number} count
 * @property {string} [turns_up]
 * @property {string[]} [also_turns_up] Any further cards that turn up.
 * @property {number[]} [leaves] The columns whose suit left.
 *
 * @typedef {object} PoolDeal
 * @property {string | null} seed
 * @property {string} [id] Its id in the list from which the pool was made.
 * @property {string} code
 * @property {number} moves
 * @property {number | null} difficulty
 * @property {string | null} tier
 * @property {string} [line]
 * @property {Step[]} [steps]
 *
 * @typedef {object} PoolOptions
 * @property {number} [timeoutMs] How long to wait for each file. No limit if left out.
 */

const FORMAT = "yukon-solver-shards";
const VERSION = 1;
const DAY_MS = 24 * 60 * 60 * 1000;

/** The CRC-32 of text in UTF-8, as zlib computes it. @param {string} text */
export function crc32(text) {
  let crc = -1;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/**
 * @param {string} url
 * @param {number | undefined} timeoutMs
 * @param {RequestInit} [options]
 */
async function fetchJson(url, timeoutMs, options) {
  const patience = new AbortController();
  const giveUp = () => patience.abort(new Error(`${url} did not answer in ${timeoutMs} ms.`));
  const timer = timeoutMs === undefined ? undefined : setTimeout(giveUp, timeoutMs);
  try {
    const response = await fetch(url, { ...options, signal: patience.signal });
    if (!response.ok) throw new Error(`${url} answered with status ${response.status}.`);
    return await response.json();
  } finally {
    clearTimeout(timer);
  }
}

/** Refuses an option that it does not know. @param {PoolOptions} options */
function timeoutIn(options) {
  if (options === null || typeof options !== "object") {
    throw new TypeError(`The options must be an object, not ${options}.`);
  }
  const stranger = Object.keys(options).find((name) => name !== "timeoutMs");
  if (stranger !== undefined)
    throw new TypeError(`${stranger} is not an option: there is timeoutMs.`);
  return options.timeoutMs;
}

export class Pool {
  /** @type {Map<string, any>} */
  #files = new Map();

  /**
   * @param {string} folder The address of the folder that holds index.json.
   * @param {PoolOptions} [options]
   */
  static async open(folder, options = {}) {
    const base = folder.replace(/\/$/, "");
    const index = await fetchJson(`${base}/index.json`, timeoutIn(options), { cache: "no-cache" });
    if (index?.format !== FORMAT) throw new Error(`${base} does not hold a pool's shards.`);
    if (index.version !== VERSION) {
      throw new Error(`${base} has shards of version ${index.version}, not ${VERSION}.`);
    }
    return new Pool(base, index, options);
  }

  /**
   * @param {string} folder
   * @param {PoolIndex} index
   * @param {PoolOptions} [options]
   */
  constructor(folder, index, options = {}) {
    this.timeoutMs = timeoutIn(options);
    this.folder = folder;
    this.index = index;
  }

  /** @param {string} name */
  async #load(name) {
    if (!this.#files.has(name)) {
      // The id keeps a cached file of an earlier build from being read against this index.
      const url = `${this.folder}/${name}.json?id=${this.index.id}`;
      this.#files.set(name, await fetchJson(url, this.timeoutMs));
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

  /**
   * The same deal for everybody whose calendar shows the same date. Day one has the first deal,
   * each day the next, and after the last they begin again. Unless the pool was exported with
   * another, day one is 1970-01-01.
   */
  ofTheDay(date = new Date()) {
    const midnight = Date.UTC(date.getFullYear(), date.getMonth(), date.getDate());
    const periods = this.index.calendar ?? [
      { from: "1970-01-01", position: 0, count: this.count() },
    ];
    const { from, position, count } =
      periods.findLast((period) => Date.parse(period.from) <= midnight) ?? periods[0];
    const days = (midnight - Date.parse(from)) / DAY_MS;
    return this.at((((position + days) % count) + count) % count);
  }

  /** The pool's deal with this code, or null if it has none. @param {string} code */
  find(code) {
    return this.#search("lookup", this.index.buckets, "code", code);
  }

  /** The first deal with this id, or null if there is none. @param {string | number} id */
  findId(id) {
    return this.#search("ids", this.index.id_buckets ?? 0, "id", String(id));
  }

  /**
   * @param {string} folder
   * @param {number} buckets
   * @param {"code" | "id"} field
   * @param {string} text
   * @returns {Promise<PoolDeal | null>}
   */
  async #search(folder, buckets, field, text) {
    if (!buckets) return null;
    const wanted = crc32(text);
    for (const [checksum, position] of await this.#load(`${folder}/${wanted % buckets}`)) {
      if (checksum !== wanted) continue;
      // Two texts can share a checksum, so only the shard settles it.
      const found = await this.at(position);
      if (found[field] === text) return found;
    }
    return null;
  }
}
