import { statSync } from "node:fs";
import polars from "nodejs-polars";
import { arrowRows } from "./arrow-rows.js";
import { serve } from "./protocol.js";

await serve(async ({ action, path, columns, filter }) => {
  let query = polars.scanParquet(statSync(path).isDirectory() ? `${path}/*.parquet` : path);
  if (filter) query = query.filter(polars.col(filter.column).gtEq(filter.atLeast));
  if (action === "COUNT") query = query.select(polars.len());
  else if (columns.length > 0) query = query.select(columns);
  return arrowRows((await query.collect()).writeIPCStream());
});
