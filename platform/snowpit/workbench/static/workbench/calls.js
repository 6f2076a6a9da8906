// Talking to views/calls.py.

const PATIENCE_MS = 60_000;
const JSON_TYPE = "application/json";

export class CallError extends Error {
  /** `status` is 0 if the site could not be reached. */
  constructor(message, status, body = {}) {
    super(message);
    this.status = status;
    this.body = body;
  }

  /** Whether the same call may work in a moment. */
  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** A GET, or with `body` a POST. Gives the answer's JSON, or throws a CallError. */
export async function call(address, body) {
  const headers = { Accept: JSON_TYPE, "Content-Type": JSON_TYPE, "X-CSRFToken": csrfToken() };
  const post = body && { method: "POST", body: JSON.stringify(body) };
  let response;
  try {
    response = await fetch(address, { ...post, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
  } catch {
    throw new CallError("The site cannot be reached.", 0);
  }
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  const message = answer?.error?.message ?? `The site answered ${response.status}.`;
  throw new CallError(message, response.ok ? 0 : response.status, answer ?? {});
}

/** Read each time, since signing in again in another tab changes it. */
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
