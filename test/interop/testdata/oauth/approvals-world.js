// What approvals.js runs against: an API, an identity provider, servers, and a proxy in front of them. All are on loopback.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import Provider from "oidc-provider";

export async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, port: server.address().port, url: `http://127.0.0.1:${server.address().port}` };
}

export async function startAPI() {
  const payments = {
    pay_1: { amount: 1000, customer: "cus_7Hq2" },
    pay_2: { amount: 49.9, customer: "علی\u200Cرضا محمدی 👩\u200D💻" },
    pay_3: { amount: 300, customer: `<img src=x> Ann\u202E 00.1 ${"long".repeat(30)}` },
    pay_4: { amount: 80, customer: "cus_9Lm4" },
  };
  const refunds = [];
  const { url } = await listen((r, reply) => {
    const id = r.url.split("/")[2];
    if (r.method === "POST") refunds.push(id);
    const body = r.method === "POST" ? { refund_id: `re_${refunds.length}`, partial_amount: 1 } : { id, currency: "eur", status: "paid", ...payments[id] };
    reply.writeHead(payments[id] ? 200 : 404, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  return { url, payments, refunds };
}

// startProvider returns its issuer, which is on another site than the servers, so that SameSite applies.
export async function startProvider(origin, application) {
  const people = { ann: ["Ann Asker", "finance"], bob: ["Bob Second", "finance"], eve: ["Eve Elsewhere", "sales"] };
  const { server, port } = await listen();
  const provider = new Provider(`http://localhost:${port}`, {
    clients: [
      { client_id: "approvals", client_secret: "a-secret-for-this-test", redirect_uris: [`${origin}/callback`] },
      { client_id: "assistant", token_endpoint_auth_method: "none", redirect_uris: [application] },
    ],
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub }) }),
    claims: { profile: ["name"] },
    extraTokenClaims: (_, token) => ({ name: people[token.accountId][0], groups: [people[token.accountId][1]] }),
    pkce: { required: () => true },
    ttl: { AccessToken: 900, Grant: 900, IdToken: 900, Interaction: 900, Session: 900 },
    features: { resourceIndicators: { getResourceServerInfo: (_, audience) => ({ audience, scope: "manage", accessTokenFormat: "jwt" }) } },
  });
  server.on("request", provider.callback());
  return provider.issuer;
}

// startProxy gives each request to the next replica, so that no two steps in a row meet the same one.
export async function startProxy() {
  const replicas = [];
  let turn = 0;
  const { url } = await listen((r, reply) => {
    const forwarded = request(replicas[turn++ % replicas.length] + r.url, { method: r.method, headers: r.headers, agent: false });
    r.pipe(forwarded).on("response", (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers)));
  });
  return { url, replicas };
}

export function program(mcpgen, cwd) {
  const children = [];
  process.on("exit", () => children.forEach((child) => child.kill()));
  const options = (settings) => ({
    cwd,
    env: Object.fromEntries(Object.entries(settings).map(([key, value]) => [key === "BROWSER" ? key : `PAYMENTS_MCP_${key}`, value])),
  });
  return {
    run: (settings, ...args) => execFileSync(mcpgen, args, { ...options(settings), encoding: "utf8", stdio: "pipe" }),
    async serve(settings) {
      const { server, port, url } = await listen();
      await once(server.close(), "close");
      const child = spawn(mcpgen, ["serve", "--transport", "http", "--port", port], { ...options(settings), argv0: "mcpgen" });
      children.push(child);
      const served = { url, log: "" };
      await new Promise((resolve, reject) => {
        child.stderr.on("data", (text) => (served.log += text).includes('"listening"') && resolve());
        child.on("exit", () => reject(new Error(served.log)));
      });
      return served;
    },
  };
}
