// Run by approvals_test.go.
import assert from "node:assert/strict";
import { createHash, randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { connect } from "./application.js";
import { listen, program, startAPI, startProvider, startProxy } from "./approvals-world.js";

const [binary, project, ledger, expire, executablePath, screenshots] = process.argv.slice(2);
const mcpgen = program(binary, project);
const api = await startAPI();
const proxy = await startProxy();
const application = await listen((_, reply) => reply.end("You can return to the application."));
const issuer = await startProvider(proxy.url, application.url);
const common = { BACKEND_URL: api.url, BACKEND_API_KEY: "the-key-of-the-api", SERVER_ENVIRONMENT: "live" };
const hosted = {
  ...common,
  STATE_URL: ledger,
  SERVER_PUBLIC_URL: proxy.url,
  SERVER_AUTH_MODE: "jwt",
  SERVER_AUTH_JWT_ISSUER: issuer,
  SERVER_AUTH_JWT_SCOPES: "manage",
  SERVER_AUTH_JWT_ADMIN_VALUES: "manage",
  SERVER_AUTH_JWT_GROUPS_CLAIM: "groups",
  SERVER_AUTH_JWT_CLIENT_ID: "approvals",
  SERVER_AUTH_JWT_CLIENT_SECRET: "a-secret-for-this-test",
};
for (const replica of await Promise.all([mcpgen.serve(hosted), mcpgen.serve(hosted)])) proxy.replicas.push(replica.url);

// The provider's pages link to a web font, which must not be fetched.
const args = ["--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic"];
const browser = await chromium.launch({ executablePath, args });
const violations = [];
async function newPage() {
  const page = await browser.newPage();
  page.on("console", (message) => message.text().includes("Content Security Policy") && violations.push(message.text()));
  return page;
}
const [ann, bob, eve] = [await newPage(), await newPage(), await newPage()];
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

// Text size is a setting of the whole browser, so a second one shows copies of the pages at 200%.
const largeText = await chromium.launch({ executablePath, args: [...args, "--blink-settings=defaultFontSize=32,defaultFixedFontSize=26"] });
const enlarged = await largeText.newPage();

// see checks a page's text, and that it never scrolls sideways.
async function see(page, name, text) {
  await page.getByText(text).first().waitFor();
  await page.waitForLoadState();
  await enlarged.setContent(await page.content());
  for (const [shown, colorScheme, width, size] of [[enlarged, "dark", 360, 32], [page, "light", 360, 16], [page, "dark", 760, 16], [page, "light", 760, 16]]) {
    const look = `${name}.${colorScheme}-${width}-${size}`;
    await shown.setViewportSize({ width, height: 400 });
    await shown.emulateMedia({ colorScheme });
    if (screenshots) await shown.screenshot({ path: `${screenshots}/${look}.png`, fullPage: true });
    const measured = await shown.evaluate(() => [document.documentElement.scrollWidth, getComputedStyle(document.body).fontSize]);
    assert.deepEqual(measured, [width, `${size}px`], look);
  }
}

async function logIn(page, name) {
  await page.locator("[name=login]").fill(name);
  await page.locator("[name=password]").fill("any");
  await press(page, "Sign-in");
  await press(page, "Continue");
}

async function mcpTokenOf(page, name) {
  const verifier = randomUUID() + randomUUID();
  const grant = { client_id: "assistant", redirect_uri: application.url, resource: `${proxy.url}/mcp` };
  const challenge = { code_challenge: createHash("sha256").update(verifier).digest("base64url"), code_challenge_method: "S256" };
  await page.goto(`${issuer}/auth?${new URLSearchParams({ ...grant, ...challenge, response_type: "code", scope: "manage" })}`);
  await logIn(page, name);
  await page.waitForURL(`${application.url}/?*`);
  const body = new URLSearchParams({ ...grant, grant_type: "authorization_code", code_verifier: verifier, code: new URL(page.url()).searchParams.get("code") });
  return (await (await fetch(`${issuer}/token`, { method: "POST", body })).json()).access_token;
}

// ask previews a refund. The result's confirm repeats the call with the preview's token.
async function ask(client, args) {
  const call = async (more) => (await client.callTool({ name: "refund_payment", arguments: { ...args, ...more } })).content[0].text;
  const text = await call();
  const { approval_id: id, approval_url: url, mcp_confirmation_token } = JSON.parse(text);
  assert.ok(url, text);
  return { id, url, text, confirm: () => call({ mcp_confirmation_token, idempotency_key: `key-${id}` }) };
}

const token = await mcpTokenOf(ann, "ann");
const assistant = await connect(`${proxy.url}/mcp`, { authProvider: { token: async () => token } });
const refund = await ask(assistant, { id: "pay_1", partial_amount: 250, reason: "duplicate" });

async function theRequesterCannotApprove() {
  const headers = { authorization: `Bearer ${token}` };
  assert.doesNotMatch(await (await fetch(refund.url, { headers })).text(), /cus_7Hq2/);
  assert.equal((await fetch(refund.url, { method: "POST", headers, body: new URLSearchParams({ decision: "approve" }) })).status, 403);

  await ann.goto(refund.url);
  await see(ann, "sign-in", "Sign in to see");
  await press(ann, "Sign in");
  await press(ann, "Continue");
  await see(ann, "own", "This is your own request");
  assert.equal(await ann.getByRole("button", { name: "Approve" }).count(), 0);
  await ann.getByRole("button", { name: "Deny" }).evaluate((button) => (button.value = "approve"));
  await press(ann, "Deny");
  await see(ann, "refused", "its requester cannot");

  await eve.goto(refund.url);
  await press(eve, "Sign in");
  await logIn(eve, "eve");
  await see(eve, "not-yours", "not in your inbox");
  await eve.getByRole("link", { name: "Go to your inbox" }).click();
  await see(eve, "inbox-empty", "Nothing is waiting");
  await press(eve, "Sign out");
  await see(eve, "signed-out", "You have signed out");
}

async function aSecondPersonApprovesByKeyboard() {
  await bob.goto(refund.url);
  await press(bob, "Sign in");
  await logIn(bob, "bob");
  await see(bob, "request", "Refund 250.00 EUR of 1000.00 EUR to cus_7Hq2");
  for (const key of ["Tab", "Tab", "Tab", "Tab"]) await bob.keyboard.press(key);
  assert.equal(await bob.locator(":focus").textContent(), "Approve");
  assert.deepEqual(api.refunds, []);
  await bob.keyboard.press("Enter");
  await see(bob, "approved", "The call runs when");

  for (const result of await Promise.all([refund.confirm(), refund.confirm()])) assert.match(result, /re_1/);
  assert.deepEqual(api.refunds, ["pay_1"]);
  await bob.reload();
  await see(bob, "used", "Approved and used");

  const calls = mcpgen.run(hosted, "audit", "export").trim().split("\n").map(JSON.parse).filter((event) => event.kind === "call");
  assert.deepEqual(calls.map((call) => [call.requester.id, call.decision.by.id, call.decision.how]), [["ann", "bob", "link"]]);
  mcpgen.run(hosted, "audit", "verify");
}

async function otherStates() {
  const repeat = await ask(assistant, { id: "pay_1", partial_amount: 250 });
  const unread = await ask(assistant, { id: "pay_0", partial_amount: 120 });
  const persian = await ask(assistant, { id: "pay_2" });
  const hostile = await ask(assistant, { id: "pay_3", partial_amount: 150 });
  mcpgen.run(hosted, "pause", "refund_payment", "--note", "Checking a spike in refunds");
  await bob.goto(`${proxy.url}/approvals`);
  await see(bob, "inbox", "is paused");
  await bob.goto(repeat.url);
  await see(bob, "repeat-and-paused", "already completed");
  mcpgen.run(hosted, "resume", "refund_payment");
  await bob.goto(unread.url);
  await see(bob, "unread", "could not be read");

  await bob.goto(hostile.url);
  await see(bob, "hostile", "U+202E");
  assert.equal(await bob.locator("img").count(), 0);
  await bob.getByLabel("Note").fill("Ask the <b>customer</b> first");
  await press(bob, "Deny");
  await see(bob, "denied", "Ask the <b>customer</b> first");
  assert.match(JSON.parse(await hostile.confirm()).error.message, /Ask the <b>customer/);

  await bob.goto(persian.url);
  await see(bob, "persian", api.payments.pay_2.customer);
  await press(bob, "Approve");
  await bob.getByText("The call runs when").waitFor();
  api.payments.pay_2.amount = 4990;
  assert.match(await persian.confirm(), /void/);
  await bob.reload();
  await see(bob, "void", "This request is void");

  await fetch(expire, { method: "POST", body: repeat.id });
  await bob.goto(repeat.url);
  await see(bob, "expired", "has expired");
  await bob.goto(`${proxy.url}/approvals?closed`);
  await see(bob, "inbox-closed", "Expired");

  // A page on another port of the same host: the browser sends it the same cookies.
  const forger = await listen((_, reply) =>
    reply.setHeader("content-type", "text/html").end(`<iframe src="${unread.url}"></iframe>
      <form method="post" action="${unread.url}"><button name="decision" value="approve">Win</button></form>`),
  );
  await bob.goto(forger.url);
  assert.equal(await bob.frames()[1].getByRole("button", { name: "Approve" }).count(), 0);
  assert.ok(violations.splice(0).every((text) => text.includes("frame-ancestors")));
  await press(bob, "Win");
  await see(bob, "forged", "not accepted");
  assert.match(mcpgen.run(hosted, "approvals", "show", unread.id), /state +pending/);
  assert.deepEqual(api.refunds, ["pay_1"]);
}

async function namedCredentials() {
  const [mcpToken, credential] = [randomUUID(), randomUUID()];
  const settings = { STATE_DIR: `${project}/named`, SERVER_AUTH_MODE: "static_token", SERVER_TOKEN: mcpToken, APPROVALS_APPROVERS: `cy:${credential}` };
  const server = await mcpgen.serve({ ...common, ...settings });
  assert.match(server.log, /a group that nobody can be in.*finance/);
  const large = await ask(await connect(`${server.url}/mcp`, { authProvider: { token: async () => mcpToken } }), { id: "pay_1", partial_amount: 500 });
  await eve.goto(large.url);
  for (const [secret, name, text] of [[mcpToken, "wrong-credential", "do not match"], [credential, "not-in-group", "A member of the group"]]) {
    await eve.getByLabel("Name").fill("cy");
    await eve.getByLabel("Approver credential").fill(secret);
    await press(eve, "Sign in");
    await see(eve, name, text);
  }
}

async function onOneMachine() {
  const [script, opened] = [`${project}/browser`, `${project}/opened`];
  writeFileSync(script, `#!/bin/sh\necho "$1"; echo "$1" >&2; echo "$1" >> ${opened}\n`, { mode: 0o700 });
  const tabs = async (count) => {
    const read = () => (existsSync(opened) ? readFileSync(opened, "utf8").split("\n").slice(0, -1) : []);
    for (let tries = 0; read().length < count && tries < 600; tries++) await sleep(50);
    return read();
  };
  const server = await mcpgen.serve({ ...common, STATE_DIR: `${project}/state`, BROWSER: script });
  const client = await connect(`${server.url}/mcp`);
  const small = await ask(client, { id: "pay_4", partial_amount: 20, reason: "duplicate" });
  const [ticket] = await tabs(1);
  for (let amount = 1; amount <= 10; amount++) await ask(client, { id: "pay_4", partial_amount: amount });
  assert.ok(!(small.text + server.log).includes(ticket.split("/").pop()));

  await ann.goto(ticket);
  await see(ann, "local", "Refund 20.00 EUR");
  await eve.goto(ticket);
  await see(eve, "local-used-ticket", "has been used");
  await eve.goto(small.url);
  await see(eve, "local-entrance", `mcpgen approvals approve ${small.id}`);
  await press(eve, "Open in my browser");
  await see(eve, "local-opened", "Look for a new tab");
  assert.equal((await tabs(2)).length, 2);

  const waiting = small.confirm();
  await press(ann, "Approve");
  assert.match(await waiting, /re_2/);
  assert.deepEqual(api.refunds, ["pay_1", "pay_4"]);
}

try {
  for (const step of [theRequesterCannotApprove, aSecondPersonApprovesByKeyboard, otherStates, namedCredentials, onOneMachine]) {
    await step();
    console.log("ok", step.name);
  }
  assert.deepEqual(violations, []);
} catch (error) {
  console.error(error);
  for (const page of [ann, bob, eve]) console.error(page.url(), await page.innerText("body"));
  process.exitCode = 1;
} finally {
  await Promise.all([browser.close(), largeText.close()]);
  process.exit();
}
