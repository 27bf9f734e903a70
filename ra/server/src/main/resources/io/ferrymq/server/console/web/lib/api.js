// Calls the broker.

/** Has 'contact', with whether the broker answered; 'logged-out', with a reason or none; and 'changed'. */
export const events = new EventTarget();
export const RETRY_MILLIS = 2000;

const TOKEN = 'ferry-token';
const PATIENCE_MILLIS = 15_000;

/** The status is HTTP's, or 0 if there was no answer. */
class Failure extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export function get(name, parameters = {}, signal) {
  const patience = AbortSignal.timeout(PATIENCE_MILLIS);
  return inSession(`${name}?${new URLSearchParams(parameters)}`, {
    signal: signal ? AbortSignal.any([signal, patience]) : patience,
  });
}

export function post(name, body) {
  return inSession(name, { method: 'POST', body: JSON.stringify(body) });
}

export async function logIn(user, password) {
  const bytes = new TextEncoder().encode(`${user}:${password}`);
  const { token } = await send('log-in', { method: 'POST' }, `Basic ${btoa(String.fromCharCode(...bytes))}`);
  sessionStorage.setItem(TOKEN, token);
}

export async function logOut() {
  // Without an answer, forgetting the token is all that can be done.
  await post('log-out', {}).catch(() => {});
  endSession();
}

async function inSession(path, options) {
  const token = sessionStorage.getItem(TOKEN);
  try {
    return await send(path, options, token && `Bearer ${token}`);
  } catch (error) {
    if (error.status === 401) {
      endSession(token && error.message);
    }
    throw error;
  }
}

function endSession(reason) {
  sessionStorage.removeItem(TOKEN);
  tell('logged-out', reason);
}

async function send(path, options, authorization) {
  const headers = { 'Content-Type': 'application/json', 'X-Requested-With': 'console' };
  if (authorization) {
    headers.Authorization = authorization;
  }
  let response, text;
  try {
    response = await fetch(`api/${path}`, { ...options, headers });
    text = await response.text();
  } catch (error) {
    if (error.name === 'AbortError') {
      throw error;
    }
    tell('contact', false);
    throw new Failure(0, options.body
      ? 'The broker did not answer, so the change may or may not have been made.'
      : 'The broker cannot be reached.');
  }
  tell('contact', true);
  if (!response.ok) {
    throw new Failure(response.status, reasonIn(response, text));
  }
  return JSON.parse(text);
}

// A proxy's error is not one of the broker's problem documents.
function reasonIn(response, text) {
  const ours = response.headers.get('Content-Type') === 'application/problem+json';
  return (ours ? JSON.parse(text).detail : text.trim()).slice(0, 2000) || `The answer was HTTP ${response.status}.`;
}

function tell(type, detail) {
  events.dispatchEvent(new CustomEvent(type, { detail }));
}
