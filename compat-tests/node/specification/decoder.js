// docs/decoder-abi.md: a host that uses only the required exports. It sets no limits, so it is for
// files that you trust.
import { check } from "./bytes.js";

/** @import { Head, Page } from "./page-bodies.js" */
/** @typedef {{data: number, size: number}} Block */
/** @typedef {{repetition: number[], definition: number[], values: string[]}} Slots */

const WASM_PAGE = 65536;
const SLACK = 64;
const CALL_SIZE = 160;
const MOST_RETRIES = 8;
const BYTE_ARRAY = 6;
const Status = { OK: 0, NEED_SPACE: 1 };

/** Offsets in the call. */
const Field = {
  physicalType: 0,
  width: 4,
  maxRepetition: 8,
  maxDefinition: 12,
  head: 16,
  chunkState: 28,
  page: 40,
  pageState: 52,
  pageRows: 64,
  pageSlots: 68,
  pageValues: 72,
  pageBytes: 76,
  newPage: 80,
  firstRow: 84,
  rowCount: 88,
  repetition: 100,
  definition: 112,
  offsets: 124,
  values: 136,
  slotCount: 148,
  valueCount: 152,
};

/** One instance of a module, serving one chunk. */
export class Decoder {
  /**
   * @param {WebAssembly.Module} module
   * @param {Head} head
   */
  constructor(module, head) {
    const { exports } = new WebAssembly.Instance(module);
    this.functions = /** @type {Record<string, (call?: number) => number>} */ (exports);
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    check(this.functions.inlay_abi_version() === 1, "the decoder is of a newer format");
    this.head = head;
    this.call = this.allocate(CALL_SIZE).data;
    /** @type {Map<number, Block>} the buffers, by their offset in the call */
    this.buffers = new Map();
    this.buffers.set(Field.head, this.copyIn(head.payload));
    this.buffers.set(Field.chunkState, this.allocate(0));
    this.invoke("inlay_open", []);
    // These start empty, so every decoder's way of asking for space is put to use.
    const { pageState, repetition, definition, offsets, values } = Field;
    for (const field of [pageState, repetition, definition, offsets, values]) {
      this.buffers.set(field, this.allocate(0));
    }
  }

  /**
   * Appends a page to `slots`, asking for at most `step` rows a call.
   * @param {Page} page
   * @param {number} step
   * @param {Slots} slots
   */
  decode(page, step, slots) {
    const values = page.slots - page.nulls;
    const variable = this.head.physicalType === BYTE_ARRAY;
    this.buffers.set(Field.page, this.copyIn(page.payload));
    for (let row = 0; row < page.rows; row += step) {
      this.invoke("inlay_decode", [
        [Field.pageRows, page.rows],
        [Field.pageSlots, page.slots],
        [Field.pageValues, values],
        [Field.pageBytes, variable ? page.valueBytes : values * this.head.width],
        [Field.newPage, row === 0 ? 1 : 0],
        [Field.firstRow, row],
        [Field.rowCount, Math.min(step, page.rows - row)],
      ]);
      this.collect(page, slots);
    }
  }

  /**
   * @param {Page} page
   * @param {Slots} slots
   */
  collect(page, slots) {
    const { physicalType, width, maxRepetition, maxDefinition } = this.head;
    const [repetition, definition, offsets, values] = [
      Field.repetition,
      Field.definition,
      Field.offsets,
      Field.values,
    ].map((field) => this.view(/** @type {Block} */ (this.buffers.get(field))));
    const call = this.view({ data: this.call, size: CALL_SIZE });
    for (let slot = 0; slot < call.readUInt32LE(Field.slotCount); slot++) {
      slots.repetition.push(maxRepetition > 0 ? repetition.readUInt8(slot) : 0);
      slots.definition.push(page.nulls > 0 ? definition.readUInt8(slot) : maxDefinition);
    }
    /** @param {number} value */
    const start = (value) =>
      physicalType === BYTE_ARRAY ? offsets.readUInt32LE(4 * value) : value * width;
    for (let value = 0; value < call.readUInt32LE(Field.valueCount); value++) {
      slots.values.push(values.toString("hex", start(value), start(value + 1)));
    }
  }

  /**
   * Calls an export, again with larger buffers for as long as it asks for them.
   * @param {string} name
   * @param {[number, number][]} fields offsets in the call, and their values
   */
  invoke(name, fields) {
    for (let retries = 0; retries <= MOST_RETRIES; retries++) {
      this.fillCall(fields);
      const status = this.functions[name](this.call);
      if (status === Status.OK) return;
      check(status === Status.NEED_SPACE, `${name} returned ${status}`);
      for (const field of this.buffers.keys()) {
        const needed = this.view({ data: this.call, size: CALL_SIZE }).readUInt32LE(field + 8);
        if (needed > 0) this.buffers.set(field, this.allocate(needed));
      }
    }
    throw new Error(`${name} keeps asking for space`);
  }

  /** @param {[number, number][]} fields */
  fillCall(fields) {
    const call = this.view({ data: this.call, size: CALL_SIZE }).fill(0);
    call.writeUInt32LE(this.head.physicalType, Field.physicalType);
    call.writeUInt32LE(this.head.width, Field.width);
    call.writeUInt32LE(this.head.maxRepetition, Field.maxRepetition);
    call.writeUInt32LE(this.head.maxDefinition, Field.maxDefinition);
    for (const [field, value] of fields) call.writeUInt32LE(value, field);
    for (const [field, { data, size }] of this.buffers) {
      call.writeUInt32LE(data, field);
      call.writeUInt32LE(size, field + 4);
    }
  }

  /**
   * A new buffer's content is unspecified, so this one is not zeros.
   * @param {number} size
   * @returns {Block}
   */
  allocate(size) {
    const data = this.memory.grow(Math.ceil((size + SLACK) / WASM_PAGE)) * WASM_PAGE;
    this.view({ data, size: size + SLACK }).fill(0xa5);
    return { data, size };
  }

  /** @param {Buffer} bytes */
  copyIn(bytes) {
    const block = this.allocate(bytes.length);
    bytes.copy(this.view(block));
    return block;
  }

  /**
   * Valid until the memory grows.
   * @param {Block} block
   */
  view({ data, size }) {
    return Buffer.from(this.memory.buffer, data, size);
  }
}
