// Run by oauth_test.go, which starts the two servers.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";
import { chromium } from "playwright-core";
import { connect, startApplication } from "./application.js";
import { startProvider } from "./provider.js";

const [issuer, endpoint, jwtEndpoint, executablePath, screenshots] = process.argv.slice(2);
const markup = `Notes <b>Pro</b><script>document.title="ran"</script>`;

const provider = await startProvider(issuer, new URL("/callback", endpoint).href);
const { held, redirectUrl, options } = await startApplication(markup);
const browser = await chromium.launch({
  executablePath,
  // The provider's pages link to a web font, which must not be fetched.
  args: ["--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic"],
});
const page = await browser.newPage({ viewport: { width: 760, height: 720 } });
const violations = [];
page.on("console", (message) => message.text().includes("Content Security Policy") && violations.push(message.text()));

const shoot = (name) => page.screenshot({ path: `${screenshots}/${name}.png`, fullPage: true });
const press = (name) => page.getByRole("button", { name }).click();
const toolNames = async (client) => (await client.listTools()).tools.map((tool) => tool.name).sort();
const whoAmI = async (client) => JSON.parse((await client.callTool({ name: "who_am_i", arguments: {} })).content[0].text);
const refreshes = () => held.requests.filter((line) => line === "/token refresh_token 200").length;

async function returned() {
  await page.waitForURL(`${redirectUrl}?*`);
  const result = new URL(page.url()).searchParams;
  assert.equal(result.get("state"), held.state);
  assert.equal(result.get("iss"), new URL(endpoint).origin);
  return result;
}

async function discoverAndRegister() {
  await assert.rejects(connect(endpoint, options), UnauthorizedError);
  assert.deepEqual(held.requests, [
    "/mcp 401",
    "/.well-known/oauth-protected-resource/mcp 200",
    "/.well-known/oauth-authorization-server 200",
    "/register 201",
  ]);
}

async function showPages() {
  await page.goto(new URL("/", endpoint).href);
  await page.getByText(endpoint).waitFor();
  await shoot("0-home");

  const withoutPKCE = new URL(held.authorizeURL);
  withoutPKCE.searchParams.delete("code_challenge");
  assert.equal((await page.goto(withoutPKCE.href)).status(), 400);
  await shoot("0-problem");
  await page.getByRole("link").click();
  assert.equal((await returned()).get("error"), "invalid_request");

  await page.goto(held.authorizeURL.href);
  assert.equal(await page.locator("#client").textContent(), markup);
  assert.equal(await page.locator("b, #client *").count(), 0);
  assert.equal(await page.title(), "Allow access to Directory?");
  assert.equal(await page.locator("#place").textContent(), new URL(redirectUrl).host);
  assert.ok(await page.getByRole("radio", { name: "Read only" }).isChecked());
  await shoot("1-consent");

  await showOnAPhone();
}

// Large text is the browser's default font size, which a page's media queries follow.
async function showOnAPhone() {
  // The window is tall because a full-page screenshot would reset the font size.
  const phone = await browser.newPage({ viewport: { width: 360, height: 2800 } });
  const devTools = await phone.context().newCDPSession(phone);
  for (const percent of [100, 200]) {
    await devTools.send("Page.setFontSizes", { fontSizes: { standard: 0.16 * percent, fixed: 0.13 * percent } });
    for (const [name, address] of [["home", endpoint], ["consent", held.authorizeURL.href]]) {
      await phone.goto(address);
      await phone.evaluate(() => document.querySelectorAll("details").forEach((list) => (list.open = true)));
      const root = await phone.locator("html").evaluate((html) => [getComputedStyle(html).fontSize, html.scrollWidth]);
      assert.deepEqual(root, [`${0.16 * percent}px`, 360]);
      await phone.screenshot({ path: `${screenshots}/1-${name}-phone-${percent}.png`, clip: await phone.locator("body").boundingBox() });
    }
    assert.ok((await phone.locator("#client").boundingBox()).width > 150);
  }
  await phone.close();
}

async function decline() {
  await page.goto(held.authorizeURL.href);
  await press("Deny");
  assert.equal((await returned()).get("error"), "access_denied");

  await page.goto(held.authorizeURL.href);
  await press("Allow");
  await page.getByRole("link", { name: "Cancel" }).click();
  assert.equal((await returned()).get("error"), "access_denied");
}

async function signIn() {
  await page.goto(held.authorizeURL.href);
  await page.getByRole("radio", { name: "Standard" }).check();
  await page.reload(); // the choice survives
  await press("Allow");
  await page.locator("[name=login]").fill("ann");
  await page.locator("[name=password]").fill("any");
  await shoot("2-provider-sign-in");
  await press("Sign-in");
  await page.getByRole("button", { name: "Continue" }).waitFor();
  await shoot("3-provider-consent");
  await press("Continue");
  const result = await returned();
  await shoot("4-returned");
  await new StreamableHTTPClientTransport(new URL(endpoint), options).finishAuth(result);
  assert.equal(held.tokens.scope, "standard");
  // Back leads through the provider's pages, whose number is its own affair.
  do await page.goBack();
  while (new URL(page.url()).origin !== new URL(endpoint).origin);
  assert.equal(await page.title(), "Signed in to Directory");
  assert.equal(await page.getByRole("button").count(), 0);
  await shoot("5-back");
}

async function callRefreshAndRevoke() {
  const client = await connect(endpoint, options);
  assert.deepEqual(await toolNames(client), ["who_am_i"]);
  assert.deepEqual(await whoAmI(client), { sub: "ann", name: "ANN" });

  const before = held.tokens;
  await sleep((before.expires_in + 1) * 1000);
  assert.equal((await whoAmI(client)).sub, "ann");
  assert.notEqual(held.tokens.refresh_token, before.refresh_token);
  assert.ok(refreshes() > 0);
  assert.equal(provider.refreshes, refreshes());
  assert.deepEqual(provider.tokens.filter((token) => held.replies.includes(token)), []);

  // The client library has no call for revocation, so this uses the endpoint that it discovered.
  const { access_token, refresh_token } = held.tokens;
  const body = new URLSearchParams({ token: refresh_token, client_id: held.client.client_id });
  const revoked = await fetch(held.discovery.authorizationServerMetadata.revocation_endpoint, { method: "POST", body });
  assert.equal(revoked.status, 200);
  assert.equal((await fetch(endpoint, { method: "POST", headers: { authorization: `Bearer ${access_token}` } })).status, 401);
  await assert.rejects(whoAmI(client), UnauthorizedError);
  assert.ok(held.requests.includes("/token refresh_token 400"));
}

async function useJWTs() {
  async function connectWith(parameters) {
    const body = new URLSearchParams({ grant_type: "client_credentials", ...parameters });
    const reply = await fetch(`${issuer}/token`, { method: "POST", body, headers: { authorization: `Basic ${btoa("robot:another-secret")}` } });
    assert.equal(reply.status, 200);
    const { access_token } = await reply.json();
    return connect(jwtEndpoint, { authProvider: { token: async () => access_token } });
  }
  assert.deepEqual(await toolNames(await connectWith({ resource: jwtEndpoint })), ["who_am_i"]);
  assert.deepEqual(await toolNames(await connectWith({ resource: jwtEndpoint, scope: "manage" })), ["export_key", "who_am_i"]);
  await assert.rejects(connectWith({ resource: endpoint, scope: "manage" }), UnauthorizedError);
}

try {
  for (const step of [discoverAndRegister, showPages, decline, signIn, callRefreshAndRevoke, useJWTs]) {
    await step();
    console.log("ok", step.name);
  }
  assert.deepEqual(violations, []);
} catch (error) {
  console.error(error, held.requests, page.url());
  process.exitCode = 1;
  await shoot("failure");
} finally {
  await browser.close();
  process.exit();
}
