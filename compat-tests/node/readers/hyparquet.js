import {
  asyncBufferFromFile,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { Literal, serve } from "./protocol.js";

/** @type {Partial<import("hyparquet").ParquetParsers>} */
const parsers = {
  timestampFromMilliseconds: (count) => new Literal(`${count * 1_000_000n}ns`),
  timestampFromMicroseconds: (count) => new Literal(`${count * 1_000n}ns`),
  timestampFromNanoseconds: (count) => new Literal(`${count}ns`),
  dateFromDays: (days) => days,
  jsonFromBytes: (bytes) => bytes,
  uuidFromBytes: (bytes) => bytes,
};

await serve(async ({ action, path, columns, filter }) => {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file);
  if (action === "COUNT") return [[metadata.num_rows]];
  const rows = await parquetReadObjects({
    file,
    columns: columns.length > 0 ? columns : undefined,
    filter: filter && { [filter.column]: { $gte: BigInt(filter.atLeast) } },
    compressors,
    parsers,
    utf8: false,
  });
  // hyparquet gives a map as an object; the protocol wants its entries.
  const maps = parquetSchema(metadata)
    .children.filter((field) => field.element.converted_type === "MAP")
    .map((field) => field.element.name);
  return rows.map((row) =>
    Object.entries(row).map(([name, value]) =>
      value && maps.includes(name) ? Object.entries(value) : value,
    ),
  );
});
