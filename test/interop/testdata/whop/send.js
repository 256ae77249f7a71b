// Makes each call of calls.json, in order, with Whop's SDK. Usage: node send.js BASE_URL API_KEY VERSION
import { readFileSync } from "node:fs";
import Whop from "@whop/sdk";

const [baseURL, apiKey, version] = process.argv.slice(2);
const client = new Whop({ baseURL, apiKey, version, maxRetries: 0 });

for (const { sdk, id, params } of JSON.parse(readFileSync(new URL("calls.json", import.meta.url)))) {
  const path = sdk.split(".");
  const method = path.pop();
  const resource = path.reduce((parent, name) => parent[name], client);
  await resource[method](...[id, params].filter((argument) => argument !== undefined));
}
