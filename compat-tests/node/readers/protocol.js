// The protocol in compat-tests/README.md, for the readers that run on Node.
import { readFileSync, writeFileSync } from "node:fs";

/**
 * @typedef {object} Task
 * @property {string} id
 * @property {"READ" | "COUNT"} action
 * @property {string} path
 * @property {string[]} columns
 * @property {{column: string, atLeast: number}} [filter]
 */

/** A value already in the protocol's form: one that JavaScript's own types would round. */
export class Literal {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

/**
 * @param {unknown} value
 * @returns {unknown}
 */
function toJson(value) {
  if (value === null || value === undefined) return null;
  if (typeof value === "boolean") return value;
  if (typeof value === "string") return Buffer.from(value).toString("hex");
  if (value instanceof Uint8Array) return Buffer.from(value).toString("hex");
  if (value instanceof Literal) return value.text;
  if (typeof value === "object") return Object.values(value).map(toJson);
  return Object.is(value, -0) ? "-0.0" : String(value);
}

/**
 * Answers the tasks in the file named by the first argument into the file named by the second.
 * @param {(task: Task) => Promise<unknown[]>} run returns the rows
 */
export async function serve(run) {
  /** @type {Task[]} */
  const tasks = JSON.parse(readFileSync(process.argv[2], "utf8"));
  const answers = [];
  for (const task of tasks) {
    answers.push(
      await run(task).then(
        (rows) => ({ id: task.id, rows: toJson(rows) }),
        (failure) => ({ id: task.id, error: String(failure) }),
      ),
    );
  }
  writeFileSync(process.argv[3], answers.map((answer) => `${JSON.stringify(answer)}\n`).join(""));
}
