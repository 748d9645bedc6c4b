import { DataType, tableFromIPC, Vector } from "apache-arrow";
import { Literal } from "./protocol.js";

/** @import { Data } from "apache-arrow" */

/** Indexed by Arrow's TimeUnit. */
const NANOS_PER_UNIT = [1_000_000_000n, 1_000_000n, 1_000n, 1n];

/**
 * The rows in Arrow IPC bytes.
 * @param {Uint8Array} ipc
 * @returns {unknown[]}
 */
export function arrowRows(ipc) {
  return tableFromIPC(ipc).batches.flatMap((batch) => values(batch.data));
}

/**
 * Goes to the buffers for nesting, and where Arrow's own getters would round.
 * @param {Data} data
 * @returns {unknown[]}
 */
function values(data) {
  const { type, valueOffsets } = data;
  const vector = new Vector([data]);
  const children = data.children.map(values);
  return Array.from({ length: data.length }, (_, slot) => {
    if (!data.getValid(slot)) return null;
    if (DataType.isStruct(type)) return children.map((child) => child[slot]);
    if (children.length > 0) {
      return children[0].slice(Number(valueOffsets[slot]), Number(valueOffsets[slot + 1]));
    }
    if (DataType.isDate(type)) return data.values[slot];
    if (DataType.isDecimal(type)) return new Literal(`${vector.get(slot)}E-${type.scale}`);
    if (DataType.isTime(type) || DataType.isTimestamp(type)) {
      return new Literal(`${BigInt(data.values[slot]) * NANOS_PER_UNIT[type.unit]}ns`);
    }
    return vector.get(slot);
  });
}
