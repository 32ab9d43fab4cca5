import type { Problem } from "../wire";

const NO_CONTENT = 204;

/** The server's no, or its silence. The message is fit to show. */
export class Refusal extends Error implements Problem {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** `path` follows `/api`. It rejects with a `Refusal`, and with nothing else. */
export async function request<Answer>(
  method: "GET" | "POST" | "PATCH" | "DELETE",
  path: string,
  body?: object,
): Promise<Answer> {
  const json = body && {
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json" },
  };
  let problem: Problem;
  try {
    const response = await fetch(`/api${path}`, { method, ...json });
    if (response.status === NO_CONTENT) return undefined as Answer;
    if (response.ok) return await response.json();
    problem = await response.json();
  } catch {
    problem = { code: "unreachable", message: "The server can't be reached. Try again shortly." };
  }
  throw new Refusal(problem.code, problem.message);
}
