// @ts-check
// Walks an official TypeScript client through the payments example, and throws at the first surprise.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

/**
 * @typedef {object} Plan
 * @property {"sdk" | "client"} package `@modelcontextprotocol/sdk` is version 1, and `@modelcontextprotocol/client` version 2.
 * @property {string} revision The protocol revision that the session must have.
 * @property {string[]} [command] The server, for stdio.
 * @property {string} [url] The server, for HTTP.
 * @property {string} api The mock behind the server.
 * @property {boolean} elicits Whether the client offers to ask a person.
 * @property {"link" | "form"} approval How the server must seek a refund's approval.
 * @property {string} tabs The file that gets the address of each tab that the server opens.
 *
 * @typedef {Record<string, any>} Fields
 * @typedef {{action: "accept" | "decline" | "cancel", content?: {approve: boolean}}} Answer
 */

/** @type {Plan} */
const plan = JSON.parse(process.argv[2]);
/** @type {string[]} */
const questions = [];
/** @type {Answer} */
let answer = { action: "cancel" };

/** @returns {Promise<any>} The two versions have different types, and the same methods. */
async function connect() {
  const v1 = plan.package === "sdk";
  const { Client } = await import(v1 ? "@modelcontextprotocol/sdk/client/index.js" : "@modelcontextprotocol/client");
  const { StdioClientTransport } = await import(v1 ? "@modelcontextprotocol/sdk/client/stdio.js" : "@modelcontextprotocol/client/stdio");
  const { StreamableHTTPClientTransport } = await import(v1 ? "@modelcontextprotocol/sdk/client/streamableHttp.js" : "@modelcontextprotocol/client");
  const { ElicitRequestSchema } = await import("@modelcontextprotocol/sdk/types.js");

  const client = new Client({ name: "interop", version: "1" }, {
    capabilities: plan.elicits ? { elicitation: { form: {} } } : {},
    versionNegotiation: { mode: plan.revision >= "2026-07-28" ? "auto" : "legacy" },
  });
  if (plan.elicits) {
    client.setRequestHandler(v1 ? ElicitRequestSchema : "elicitation/create", (/** @type {Fields} */ request) => {
      questions.push(request.params.message);
      return answer;
    });
  }
  const transport = plan.command
    ? new StdioClientTransport({ command: plan.command[0], args: plan.command.slice(1), env: { BROWSER: process.env.BROWSER } })
    : new StreamableHTTPClientTransport(new URL(plan.url ?? ""));
  // Version 1 tells only its transport what was negotiated.
  let negotiated = "";
  if (v1) {
    const tell = transport.setProtocolVersion?.bind(transport);
    transport.setProtocolVersion = (/** @type {string} */ revision) => {
      negotiated = revision;
      tell?.(revision);
    };
  }
  await client.connect(transport);
  assert.equal(v1 ? negotiated : client.getNegotiatedProtocolVersion(), plan.revision);
  return client;
}

const client = await connect();

/**
 * @param {string} name
 * @param {Fields} args
 * @param {boolean} [fails]
 * @returns {Promise<string>}
 */
async function call(name, args, fails = false) {
  const result = await client.callTool({ name, arguments: args });
  assert.equal(result.isError ?? false, fails, JSON.stringify(result));
  return result.content[0].text;
}

/** @param {Fields[]} bodies Every refund that the API must have received so far. */
async function expectRefunds(...bodies) {
  assert.deepEqual(await (await fetch(`${plan.api}/seen`)).json(), bodies);
}

async function listAndRead() {
  const names = (await client.listTools()).tools.map((/** @type {Fields} */ tool) => tool.name);
  for (const name of ["get_payment", "list_payments", "refund_payment"]) assert.ok(names.includes(name), `${names} lacks ${name}`);
  const payment = JSON.parse(await call("get_payment", { id: "pay_1" }));
  assert.equal(payment.amount, 49.9);
  assert.equal(payment.client_secret, "[redacted]");
  assert.match(await call("refund_payment", { id: "pay_1", amount: 5 }, true), /partial_amount/);
}

/** @param {Fields} args */
async function runOnceAndReplay(args) {
  const first = JSON.parse(await call("refund_payment", args));
  assert.deepEqual(first, { refund_id: "re_1", partial_amount: 5 });
  await expectRefunds({ partial_amount: 5 });
  assert.deepEqual(JSON.parse(await call("refund_payment", args)), { mcp_replayed: true, ...first });
  await expectRefunds({ partial_amount: 5 });
}

const refund = { id: "pay_1", partial_amount: 5 };

/** Presses Approve in the tab that the server has opened. */
async function approveInTab() {
  while (!existsSync(plan.tabs) || !readFileSync(plan.tabs, "utf8").endsWith("\n")) await setTimeout(20);
  const tab = readFileSync(plan.tabs, "utf8").trim();
  const entry = await fetch(tab, { redirect: "manual" });
  const address = new URL(entry.headers.get("location") ?? "", tab);
  const headers = { cookie: entry.headers.getSetCookie()[0].split(";")[0] };
  const page = await (await fetch(address, { headers })).text();
  const body = new URLSearchParams({ decision: "approve" });
  for (const [, name, value] of page.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)) body.set(name, value);
  assert.match(await (await fetch(address, { method: "POST", headers, body })).text(), /<h2>Approved</);
}

async function approveByLink() {
  const preview = JSON.parse(await call("refund_payment", refund));
  assert.equal(preview.executed, false);
  assert.equal(preview.summary, "Refund 5.00 EUR of 49.90 EUR to cus_1");
  assert.ok(preview.approval_url.endsWith(`/approvals/${preview.approval_id}`), preview.approval_url);
  assert.deepEqual(preview.request, { method: "POST", url: `${plan.api}/payments/pay_1/refund`, body: { partial_amount: 5 } });
  const confirmation = { ...refund, mcp_confirmation_token: preview.mcp_confirmation_token, idempotency_key: "refund-1" };
  await approveInTab();
  assert.match(await call("refund_payment", { ...confirmation, partial_amount: 6 }, true), /confirmation_invalid/);
  await expectRefunds();
  await runOnceAndReplay(confirmation);
  assert.deepEqual(questions, []);
}

async function approveByForm() {
  const keyed = { ...refund, idempotency_key: "refund-1" };
  /** @type {[Answer, boolean, RegExp][]} */
  const withoutYes = [
    [{ action: "decline" }, true, /did not approve/],
    [{ action: "accept", content: { approve: false } }, true, /did not approve/],
    [{ action: "cancel" }, false, /"approval_url":"http/],
  ];
  for (const [given, fails, result] of withoutYes) {
    answer = given;
    assert.match(await call("refund_payment", keyed, fails), result);
    await expectRefunds();
  }
  answer = { action: "accept", content: { approve: true } };
  await runOnceAndReplay(keyed);
  assert.equal(questions.length, withoutYes.length + 1, "each attempt asks once, and the replay does not ask");
  for (const question of questions) assert.match(question, /^Approve: Refund `5.00 EUR` of `49.90 EUR` to `cus_1`$/m);
}

try {
  await listAndRead();
  await (plan.approval === "link" ? approveByLink() : approveByForm());
} finally {
  await client.close();
}
