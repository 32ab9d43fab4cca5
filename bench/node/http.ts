// Calls to our server. They use node:http because `fetch` costs the generator several times more.
import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";

interface Options {
  token?: string;
  body?: object;
  signal?: AbortSignal;
}

/** Each call has its own connection, as calls from different browsers do. */
export async function call(method: string, url: string, { token, body, signal }: Options = {}) {
  const headers = {
    "Accept-Encoding": url.includes("/api/") ? "identity" : "gzip",
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(body && { "Content-Type": "application/json" }),
  };
  const response = await new Promise<IncomingMessage>((resolve, reject) =>
    request(url, { method, headers, signal, agent: false }, resolve)
      .on("error", reject)
      .end(body && JSON.stringify(body)),
  );
  const type = response.headers["content-type"] ?? null;
  return { status: response.statusCode as number, type, text: await text(response) };
}

export async function post(url: string, body: object, token?: string) {
  const { status, text } = await call("POST", url, { body, token });
  if (status >= 400) throw new Error(text);
  return JSON.parse(text);
}
