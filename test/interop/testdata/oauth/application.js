// An MCP application built on the official client: it keeps tokens in memory, and waits on loopback for the browser.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

export async function connect(endpoint, options) {
  const client = new Client({ name: "interop", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(endpoint), options));
  return client;
}

export async function startApplication(name) {
  const listener = createServer((_, reply) => reply.end("You can return to the application."));
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const redirectUrl = `http://127.0.0.1:${listener.address().port}/done`;
  const held = { state: randomUUID(), requests: [], replies: "" };
  const authProvider = {
    redirectUrl,
    clientMetadata: {
      client_name: name,
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      token_endpoint_auth_method: "none",
    },
    state: () => held.state,
    clientInformation: () => held.client,
    saveClientInformation: (client) => void (held.client = client),
    tokens: () => held.tokens,
    saveTokens: (tokens) => void (held.tokens = tokens),
    codeVerifier: () => held.verifier,
    saveCodeVerifier: (verifier) => void (held.verifier = verifier),
    discoveryState: () => held.discovery,
    saveDiscoveryState: (discovery) => void (held.discovery = discovery),
    redirectToAuthorization: (url) => void (held.authorizeURL = url),
    invalidateCredentials: () => void (held.tokens = undefined),
  };
  async function recordingFetch(url, init) {
    const reply = await fetch(url, init);
    const grant = new URLSearchParams(String(init?.body ?? "")).get("grant_type");
    held.requests.push([new URL(url).pathname, grant, reply.status].filter(Boolean).join(" "));
    held.replies += await reply.clone().text();
    return reply;
  }
  return { held, redirectUrl, options: { authProvider, fetch: recordingFetch } };
}
