// docs/format.md, for files that have an index. Thrift fields go by their numbers in parquet.thrift.
import { crc32 } from "node:zlib";
import { deserializeTCompactProtocol } from "hyparquet/src/thrift.js";
import { Cursor, check, sha256 } from "./bytes.js";
import { parseHead, parsePage } from "./page-bodies.js";

const TRAILER_SIZE = 88;
const EMBEDDED_ENCODING = 18764;
const DUAL = 1;
const IndexTag = { DECODERS: 1, ENTRIES: 2 };
const EntryTag = { DECODER: 1, COPY: 2, CHECKSUMS: 3 };

/** @typedef {ReturnType<typeof deserializeTCompactProtocol>} Struct */

/**
 * The file's modules by hash, and its embedded chunks in order.
 * @param {Buffer} file
 */
export function openFile(file) {
  const footerStart = file.length - 8 - file.readUInt32LE(file.length - 8);
  const footer = file.subarray(footerStart, file.length - 8);
  const { layout, fields } = readIndex(file, footerStart - TRAILER_SIZE, footer);
  const modules = readModules(file, new Cursor(required(fields, IndexTag.DECODERS)));
  const entries = new Cursor(required(fields, IndexTag.ENTRIES));
  const chunks = [];
  for (const { field_1: columns, field_3: rows } of thrift(new Cursor(footer)).field_4) {
    for (const column of columns) {
      const entry = taggedFields(new Cursor(entries.take(entries.varint())));
      if (!entry.has(EntryTag.DECODER)) continue;
      const embedded =
        layout === DUAL ? thrift(new Cursor(required(entry, EntryTag.COPY))) : column;
      checkPageIndex(file, embedded, required(entry, EntryTag.CHECKSUMS));
      const chunk = readChunk(file, embedded.field_3, Number(rows));
      const listed = [...modules.keys()][new Cursor(required(entry, EntryTag.DECODER)).varint()];
      check(listed === chunk.head.decoder, "the index and the head page name different decoders");
      /** @type {Uint8Array[]} */
      const path = column.field_3.field_3;
      chunks.push({ path: path.map((name) => Buffer.from(name).toString()), ...chunk });
    }
  }
  return { modules, chunks };
}

/**
 * @param {Buffer} file
 * @param {number} trailerStart
 * @param {Buffer} footer
 */
function readIndex(file, trailerStart, footer) {
  const trailer = file.subarray(trailerStart, trailerStart + TRAILER_SIZE);
  check(trailer.toString("latin1", 80) === "INLAYIDX", "the file has no index");
  check(trailer.readUInt16LE(76) === 1, "the container is of a newer format");
  const start = Number(trailer.readBigUInt64LE(64));
  check(start + trailer.readUInt32LE(72) === trailerStart, "the index is out of place");
  const index = new Cursor(file.subarray(start, trailerStart));
  check(sha256(footer) === trailer.toString("hex", 0, 32), "the footer's hash differs");
  check(sha256(index.bytes) === trailer.toString("hex", 32, 64), "the index's hash differs");
  check(index.varint() === 0, "the index is of a newer format");
  const layout = index.varint();
  check(layout === trailer.readUInt16LE(78), "the index and the trailer give different layouts");
  return { layout, fields: taggedFields(index) };
}

/**
 * @param {Buffer} file
 * @param {Cursor} decoders
 */
function readModules(file, decoders) {
  /** @type {Map<string, Buffer>} */
  const modules = new Map();
  while (!decoders.atEnd()) {
    const hash = decoders.take(32).toString("hex");
    const start = decoders.varint();
    const head = parseHead(
      readPage(new Cursor(file.subarray(start, start + decoders.varint()))).body,
    );
    check(head.module && head.decoder === hash, "a module is not where the index says");
    modules.set(hash, head.module);
  }
  return modules;
}

/**
 * @param {Buffer} file
 * @param {Struct} chunk a ColumnChunk
 * @param {Buffer} checksums
 */
function checkPageIndex(file, chunk, checksums) {
  const columnIndex = [chunk.field_6, chunk.field_7];
  const offsetIndex = [chunk.field_4, chunk.field_5];
  [columnIndex, offsetIndex].forEach(([offset = 0n, length = 0], position) => {
    const crc = crc32(file.subarray(Number(offset), Number(offset) + length));
    check(crc === checksums.readUInt32LE(4 * position), "a page index's CRC differs");
  });
}

/**
 * @param {Buffer} file
 * @param {Struct} metadata a ColumnMetaData
 * @param {number} rowGroupRows
 */
function readChunk(file, metadata, rowGroupRows) {
  const { field_7: size, field_9: dataOffset, field_11: dictionaryOffset } = metadata;
  const start =
    dictionaryOffset > 0 && dictionaryOffset < dataOffset ? dictionaryOffset : dataOffset;
  const cursor = new Cursor(file.subarray(Number(start), Number(start + size)));
  const head = parseHead(readPage(cursor).body);
  const pages = [];
  let rows = 0;
  while (!cursor.atEnd()) {
    const { slots, body } = readPage(cursor);
    const page = parsePage(body);
    check(page.slots === slots && page.firstRow === rows, "a page's counts do not match");
    rows += page.rows;
    pages.push(page);
  }
  check(pages.length === head.pages, "the chunk's pages do not add up");
  check(rows === head.rows && rows === rowGroupRows, "the chunk's rows do not add up");
  return { head, pages };
}

/** @param {Cursor} cursor */
function readPage(cursor) {
  const { field_3: size, field_4: crc, field_5: data, field_7: dictionary } = thrift(cursor);
  const { field_1: slots, field_2: encoding } = data ?? dictionary;
  check(encoding === EMBEDDED_ENCODING, "a page of an embedded chunk has another encoding");
  const body = cursor.take(size);
  check(crc32(body) === crc >>> 0, "a page's CRC differs");
  return { slots, body };
}

/** @param {Cursor} cursor */
function taggedFields(cursor) {
  /** @type {Map<number, Buffer>} */
  const fields = new Map();
  while (!cursor.atEnd()) fields.set(cursor.varint(), cursor.take(cursor.varint()));
  return fields;
}

/**
 * @param {Map<number, Buffer>} fields
 * @param {number} tag
 */
function required(fields, tag) {
  const content = fields.get(tag);
  check(content, `the index lacks tag ${tag}`);
  return content;
}

/** @param {Cursor} cursor */
function thrift(cursor) {
  const { buffer, byteOffset, length } = cursor.bytes;
  const reader = { view: new DataView(buffer, byteOffset, length), offset: cursor.position };
  const struct = deserializeTCompactProtocol(reader);
  cursor.position = reader.offset;
  return struct;
}
