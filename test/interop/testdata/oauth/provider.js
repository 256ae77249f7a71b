// A real OpenID provider on loopback, with its own sign-in and consent pages.
import { once } from "node:events";
import Provider from "oidc-provider";

export async function startProvider(issuer, callback) {
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: "directory-mcp",
        client_secret: "a-secret-for-this-test",
        redirect_uris: [callback],
        grant_types: ["authorization_code", "refresh_token"],
      },
      { client_id: "robot", client_secret: "another-secret", grant_types: ["client_credentials"], response_types: [] },
    ],
    claims: { profile: ["name"] },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, name: sub.toUpperCase() }) }),
    pkce: { required: () => true },
    rotateRefreshToken: true,
    // Short, so that the client's token runs out during the test.
    ttl: { AccessToken: 12, ClientCredentials: 600, Grant: 600, IdToken: 600, Interaction: 600, RefreshToken: 600, Session: 600 },
    features: {
      clientCredentials: { enabled: true },
      resourceIndicators: { getResourceServerInfo: (_, audience) => ({ audience, scope: "manage", accessTokenFormat: "jwt" }) },
    },
  });
  const seen = { refreshes: 0, tokens: [] };
  provider.on("grant.success", (ctx) => {
    if (ctx.oidc.params.grant_type === "refresh_token") seen.refreshes++;
    seen.tokens.push(ctx.body.access_token, ctx.body.refresh_token);
  });
  await once(provider.listen(new URL(issuer).port, "127.0.0.1"), "listening");
  return seen;
}
