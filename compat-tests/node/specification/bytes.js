import { createHash } from "node:crypto";

/** Reads bytes in order, and throws at their end. */
export class Cursor {
  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.position = 0;
  }

  /** @param {number} length */
  take(length) {
    check(this.position + length <= this.bytes.length, "a field runs past the end");
    this.position += length;
    return this.bytes.subarray(this.position - length, this.position);
  }

  atEnd() {
    return this.position === this.bytes.length;
  }

  rest() {
    return this.take(this.bytes.length - this.position);
  }

  byte() {
    return this.take(1)[0];
  }

  /** An unsigned LEB128 number. */
  varint() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }
}

/** @param {Buffer} bytes */
export function sha256(bytes) {
  return createHash("sha256").update(bytes).digest("hex");
}

/**
 * @param {unknown} condition
 * @param {string} problem
 * @returns {asserts condition}
 */
export function check(condition, problem) {
  if (!condition) throw new Error(problem);
}
