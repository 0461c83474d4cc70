import { DeltaError } from '@deltawright/schema';
import { ObjectNotFoundError, StorageError } from '../object-store.ts';
import { type Diagnosis, type RemoteService, RepeatedRequestError } from './service.ts';

const CODES = {
  missing: 'DELTA_STORAGE_FAILED',
  denied: 'DELTA_STORAGE_DENIED',
  unsafe: 'DELTA_STORAGE_UNSAFE',
  refused: 'DELTA_STORAGE_FAILED',
  transient: 'DELTA_STORAGE_FAILED',
} as const;

export type Action = 'read' | 'write' | 'create' | 'list' | 'delete from';

/** The SDK's own error is not kept as the cause: it holds the signed request, with its tokens. */
export function remoteError(service: RemoteService, thrown: unknown, action: Action, url: string): DeltaError {
  if (thrown instanceof DeltaError) return thrown;
  const repeated = thrown instanceof RepeatedRequestError;
  const error = repeated ? thrown.cause : thrown instanceof Error ? thrown : new Error(String(thrown));
  const diagnosis = service.diagnose(error);
  const { status, requestId, code = (error as NodeJS.ErrnoException).code } = diagnosis;
  const general = diagnoseGenerally(action, status, code);
  const { verdict = general.verdict, advice = diagnosis.verdict ? undefined : general.advice } = diagnosis;

  const detail = withoutSecrets(error.message, service.secrets);
  const cause = Object.assign(new Error(detail), { name: error.name, code, status, requestId });
  if (verdict === 'missing' && action === 'read') return new ObjectNotFoundError(url, { cause });
  const reply = [status, code].filter(Boolean).join(' ');
  const message = `Could not ${action} ${url}${reply && ` (${reply})`}: ${detail || error.name}. ${advice ?? ''}`;
  return new StorageError(CODES[verdict], message.trim(), { transient: repeated || verdict === 'transient', cause });
}

function diagnoseGenerally(action: Action, status = 0, code = ''): Diagnosis & Required<Pick<Diagnosis, 'verdict'>> {
  if (status === 501 && action === 'create') {
    return { verdict: 'unsafe', advice: 'This server has no conditional put, which a commit needs. Use one that has.' };
  }
  if (status === 401 || status === 403) return { verdict: 'denied' };
  if (status === 408 || status === 429 || (status >= 500 && status !== 501)) return { verdict: 'transient' };
  if (status >= 300) return { verdict: 'refused' };
  if (/CERT|^UNABLE_TO_VERIFY/.test(code)) {
    return { verdict: 'refused', advice: "To trust a private authority's certificates, set NODE_EXTRA_CA_CERTS." };
  }
  // With no refusal to go by, the request may have arrived.
  return { verdict: 'transient', advice: 'Check the endpoint, and that its server is up and can be reached.' };
}

function withoutSecrets(message: string, secrets: RemoteService['secrets']): string {
  let text = message;
  for (const secret of secrets) if (secret) text = text.replaceAll(secret, '***');
  const [firstLine] = text.replace(/\?\S*=\S*/g, '?***').split('\n');
  return firstLine.slice(0, 300).trim().replace(/\.$/, '');
}
