import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { arrowRows } from "./arrow-rows.js";
import { serve } from "./protocol.js";

const require = createRequire(import.meta.url);

/** @param {import("./protocol.js").Task} task */
async function run({ action, path, columns }) {
  /** @type {typeof import("parquet-wasm/node")} */
  const { ParquetFile } = require("parquet-wasm/node");
  const file = await ParquetFile.fromFile(new Blob([readFileSync(path)]));
  if (action === "COUNT") return [[file.metadata().fileMetadata().numRows()]];
  const table = await file.read(columns.length > 0 ? { columns } : {});
  return arrowRows(table.intoIPCStream());
}

// This binding panics where arrow-rs returns an error. The panic arrives as an uncaught exception
// and leaves the instance unusable, so the next task loads a new one.
await serve(
  (task) =>
    new Promise((resolve, reject) => {
      process.removeAllListeners("uncaughtException").once("uncaughtException", (panic) => {
        delete require.cache[require.resolve("parquet-wasm/node")];
        reject(panic);
      });
      run(task).then(resolve, reject);
    }),
);
