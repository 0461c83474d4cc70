import type { Diagnosis } from '@deltawright/storage';

/** The server's refusal of a request. */
export class ReplyError extends Error {
  override readonly name = 'ReplyError';
  readonly reason?: string;

  constructor(
    readonly status: number,
    body: string,
    readonly requestId?: string,
  ) {
    const { message = body, errors } = detailsOf(body);
    super(message);
    this.reason = errors?.[0]?.reason;
  }
}

/** Downloads report their errors as plain text, and all else as JSON. */
function detailsOf(body: string): { message?: string; errors?: { reason?: string }[] } {
  try {
    return JSON.parse(body).error ?? {};
  } catch {
    return {};
  }
}

/** No token could be had, so the request was never sent. */
export class SignInError extends Error {
  override readonly name = 'SignInError';
  readonly isTransient: boolean;

  constructor(error: Error & { readonly code?: unknown; readonly response?: { readonly status: number } }) {
    // The parser's message would quote the file, and the SDK adds it to its own.
    super(/\bJSON\b/.test(error.message) ? 'The credentials file is not valid JSON' : error.message);
    const status = error.response?.status ?? 0;
    this.isTransient = status === 429 || status >= 500 || /^(ECONN|ETIMEDOUT|EAI_AGAIN)/.test(String(error.code));
  }
}

const SIGN_IN =
  'Run `gcloud auth application-default login`, set GOOGLE_APPLICATION_CREDENTIALS, or pass "keyFilename". ' +
  'Check that the key or token has not expired.';
const GRANT_ROLE =
  'Give this identity the Storage Object User role on the bucket, or Storage Object Viewer if it only reads.';

export function diagnose(error: unknown): Diagnosis {
  if (error instanceof SignInError) return error.isTransient ? {} : { verdict: 'denied', advice: SIGN_IN };
  if (!(error instanceof ReplyError)) return {};
  const { status, reason: code, requestId } = error;
  return { status, code, requestId, ...judge(error) };
}

function judge({ status, message }: ReplyError): Diagnosis {
  if (status === 401) return { verdict: 'denied', advice: SIGN_IN };
  if (status === 403) return { verdict: 'denied', advice: GRANT_ROLE };
  if (/requester pays/i.test(message)) return { verdict: 'refused', advice: 'Set "userProject".' };
  if (status !== 404) return {};
  const advice = 'Create the bucket, or check its name.';
  // Only the text tells a missing object from a missing bucket. Emulators say "Not Found" of both.
  return { verdict: /^(No such object|Not Found\s*$)/.test(message) ? 'missing' : 'refused', advice };
}
