// What a script finds in its world: api, plan and console. The server trusts nothing that comes from here.
(() => {
  const send = globalThis.__send;
  delete globalThis.__send;
  const maxLogged = 10000;
  const waiting = new Map();
  const steps = [];
  const logs = [];
  let calls = 0;
  let logged = 0;
  let maxSteps = 0;

  // The Function constructor puts two lines before the script.
  const lineOf = (error) => Math.max(0, Number(/<input>:(\d+)/.exec(error?.stack ?? "")?.[1] ?? 0) - 2);

  function asJSON(name, value) {
    if (typeof value === "bigint") return JSON.rawJSON(String(value));
    if (value instanceof Map) return Object.fromEntries(value);
    if (value instanceof Set) return [...value];
    if (value instanceof Error) return String(value);
    if (value instanceof Promise) throw new TypeError(`${name || "the value"} is a Promise: await it`);
    if (typeof value === "number" && !Number.isFinite(value)) throw new TypeError(`${name || "the value"} is ${value}`);
    return value;
  }

  function asArgument(name, value) {
    if (Number.isInteger(value) && !Number.isSafeInteger(value)) throw new TypeError(`${name} has lost digits: write it as a BigInt, such as 123n`);
    return asJSON(name, value);
  }

  // In a write, a mistyped field would drop an amount, and the API might take that for all of it.
  function asWritten(name, value) {
    if (value === undefined || typeof value === "function") throw new TypeError(`${name || "the argument"} is undefined: check its spelling, or leave it out`);
    if (typeof value === "number" && Number.isFinite(value) && value !== Number(value.toPrecision(15)) && !Number.isInteger(value)) {
      throw new TypeError(`${name} is ${value}, which has a rounding error: compute it with Decimal`);
    }
    return asArgument(name, value);
  }

  // A number that a double would round becomes a BigInt or a Decimal.
  function exactly(name, value, { source }) {
    if (typeof value !== "number" || source.length < 16) return value;
    if (/^-?\d+$/.test(source)) return Number.isSafeInteger(value) ? value : BigInt(source);
    return Number.isFinite(value) && Decimal(source).eq(value) ? value : Decimal(source);
  }

  // The error is made now, so that it has the line of the call.
  function read(tool, args, want, error = new Error()) {
    return new Promise((resolve, reject) => {
      const call = JSON.stringify({ id: ++calls, tool, want, arguments: args ?? {} }, asArgument);
      waiting.set(calls, { resolve, reject, error });
      send(`{"call":${call}}`);
    });
  }

  function reader(tool) {
    const call = (args) => read(tool, args, "");
    call.reply = (args) => read(tool, args, "reply");
    call.all = (args) => everyItem(tool, args ?? {}, new Error());
    return call;
  }

  // The error has the line of the call, which those made after an await would not.
  async function* everyItem(tool, args, error) {
    const asked = new Set();
    const incomplete = (message) => Object.assign(error, { message: `${tool}: ${message}`, code: "incomplete_list" });
    for (let want = "first page"; args; want = "later page") {
      const position = JSON.stringify(Object.entries(args).sort(([a], [b]) => (a < b ? -1 : 1)), asArgument);
      if (asked.has(position)) throw incomplete("This list may be incomplete: it led back to a page that it has given.");
      asked.add(position);
      const page = await read(tool, args, want, error);
      for (const item of page.items) yield item;
      if (page.obstacle) throw incomplete(page.obstacle);
      args = page.next;
    }
  }

  // later stands for a part of a step's result, which is known only when the plan runs.
  function later(step, path) {
    return new Proxy({}, {
      get(_, name) {
        if (name === "toJSON") return () => ({ $from_step: step, $path: path.join(".") });
        if (name === "then") return undefined;
        if (typeof name === "string") return later(step, [...path, name]);
        throw new TypeError(`step ${step} has not run, so its result can only be passed on whole, as in {id: step.id}`);
      },
    });
  }

  function planner(tool) {
    return (args = {}) => {
      if (steps.length === maxSteps) throw new RangeError(`a plan has at most ${maxSteps} steps`);
      steps.push(JSON.stringify({ tool, line: lineOf(new Error()), arguments: args }, asWritten));
      return later(steps.length, []);
    };
  }

  function log(...values) {
    if (logged > maxLogged) return;
    const line = values.map((v) => (typeof v === "string" ? v : (JSON.stringify(v, (n, x) => (typeof x === "number" ? x : asJSON(n, x))) ?? String(v)))).join(" ");
    logs.push(line.slice(0, maxLogged - logged));
    logged += line.length + 1;
    if (logged > maxLogged) logs.push("(the rest of the log was left out)");
  }

  function finish(result) {
    send(`{"end":{"result":${JSON.stringify(result, asJSON) ?? "null"},"logs":${JSON.stringify(logs)},"steps":[${steps}]}}`);
  }

  function fail(error) {
    // When memory runs out, the engine may have none left for an Error.
    const message = error === null ? "out of memory" : error instanceof Error ? String(error) : (JSON.stringify(error) ?? "undefined");
    send(JSON.stringify({ end: { logs, failure: { message: message.slice(0, 4000), line: lineOf(error), code: String(error?.code ?? "") } } }));
  }

  const byName = (make) => new Proxy({}, { get: (_, name) => (typeof name === "string" && name !== "then" ? make(name) : undefined) });
  globalThis.api = byName(reader);
  globalThis.plan = byName(planner);
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };

  Object.defineProperties(globalThis, {
    __start: {
      value(code, mostSteps) {
        maxSteps = mostSteps;
        const AsyncFunction = (async () => {}).constructor;
        (async () => finish(await new AsyncFunction(code)()))().catch(fail);
      },
    },
    __settle: {
      value(id, failed, text, hasLongNumbers) {
        const { resolve, reject, error } = waiting.get(id);
        waiting.delete(id);
        try {
          const value = hasLongNumbers ? JSON.parse(text, exactly) : JSON.parse(text);
          if (failed) throw Object.assign(error, value);
          resolve(value);
        } catch (thrown) {
          reject(thrown);
        }
      },
    },
  });
})();
