// docs/page-bodies.md
import { decompress } from "fzstd";
import { Cursor, check, sha256 } from "./bytes.js";

const MODULE_TAG = 3;

/** @typedef {ReturnType<typeof parseHead>} Head */
/** @typedef {ReturnType<typeof parsePage>} Page */

/** @param {Buffer} body */
export function parseHead(body) {
  const cursor = new Cursor(body);
  check(cursor.byte() === 1 && cursor.varint() === 0, "the head page is of a newer format");
  const head = {
    decoder: cursor.take(32).toString("hex"),
    physicalType: cursor.varint(),
    width: cursor.varint(),
    maxRepetition: cursor.varint(),
    maxDefinition: cursor.varint(),
    rows: cursor.varint(),
    pages: cursor.varint(),
  };
  let module;
  for (let tag = cursor.varint(); tag !== 0; tag = cursor.varint()) {
    const content = cursor.take(cursor.varint());
    if (tag === MODULE_TAG) module = payload(new Cursor(content));
  }
  check(!module || sha256(module) === head.decoder, "the module does not match its hash");
  return { ...head, module, payload: payload(cursor) };
}

/** @param {Buffer} body */
export function parsePage(body) {
  const cursor = new Cursor(body);
  check(cursor.take(4).toString("hex") === "ffffff7f", "the page lacks its guard");
  return {
    slots: cursor.varint() / 2,
    firstRow: cursor.varint(),
    rows: cursor.varint(),
    nulls: cursor.varint(),
    valueBytes: cursor.varint(),
    payload: payload(cursor),
  };
}

/** @param {Cursor} cursor */
function payload(cursor) {
  const storage = cursor.byte();
  if (storage === 0) return cursor.rest();
  check(storage === 1, "the payload is of a newer format");
  const size = cursor.varint();
  const expanded = Buffer.from(decompress(cursor.rest()));
  check(expanded.length === size, "the payload expands to another size than it states");
  return expanded;
}
