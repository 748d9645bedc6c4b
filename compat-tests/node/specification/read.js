// Prints a file's embedded columns in the form of the fixtures' expected values: read.js FILE
import { readFileSync } from "node:fs";
import { check } from "./bytes.js";
import { Decoder } from "./decoder.js";
import { openFile } from "./format.js";

/** Not a divisor of any usual page size, so requests start and end inside pages. */
const ROWS_PER_CALL = 37;

const { modules, chunks } = openFile(readFileSync(process.argv[2]));
const compiled = new Map(
  [...modules].map(([hash, bytes]) => [hash, new WebAssembly.Module(new Uint8Array(bytes))]),
);

/** @type {Map<string, {path: string[]} & import("./decoder.js").Slots>} */
const columns = new Map();
for (const { path, head, pages } of chunks) {
  const key = JSON.stringify(path);
  const column = columns.get(key) ?? { path, repetition: [], definition: [], values: [] };
  columns.set(key, column);
  const module = compiled.get(head.decoder);
  check(module, `the file lacks the decoder ${head.decoder}`);
  const decoder = new Decoder(module, head);
  for (const page of pages) decoder.decode(page, ROWS_PER_CALL, column);
}
for (const column of columns.values()) console.log(JSON.stringify(column));
