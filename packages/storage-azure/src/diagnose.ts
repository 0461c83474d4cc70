import type { Diagnosis } from '@deltawright/storage';

const CHECK_CREDENTIALS = {
  verdict: 'denied',
  advice: "Check the account's name and key, or that the SAS token has not expired and may read, list and write.",
} as const;
const GRANT_ROLE = {
  verdict: 'denied',
  advice: 'Give this identity the Storage Blob Data Contributor role, or Storage Blob Data Reader if it only reads.',
} as const;
const SIGN_IN = {
  verdict: 'denied',
  advice: 'Run `az login`, set AZURE_STORAGE_CONNECTION_STRING, or pass "accountKey", "sasToken" or "credential".',
} as const;
const NO_CONTAINER = {
  verdict: 'refused',
  advice: 'Create the container, or check its name and the account.',
} as const;

const BY_CODE: Record<string, Diagnosis> = {
  BlobNotFound: { verdict: 'missing' },
  PathNotFound: { verdict: 'missing' },
  ContainerNotFound: NO_CONTAINER,
  FilesystemNotFound: NO_CONTAINER,
  InvalidResourceName: NO_CONTAINER,
  AuthenticationFailed: CHECK_CREDENTIALS,
  AuthorizationFailure: {
    verdict: 'denied',
    advice: `${CHECK_CREDENTIALS.advice} Check the account's firewall too.`,
  },
  AuthorizationPermissionMismatch: GRANT_ROLE,
  InvalidAuthenticationInfo: SIGN_IN,
  NoAuthenticationInformation: SIGN_IN,
  PublicAccessNotPermitted: SIGN_IN,
  // The names of @azure/identity's errors.
  AggregateAuthenticationError: SIGN_IN,
  AuthenticationError: SIGN_IN,
  AuthenticationRequiredError: SIGN_IN,
  CredentialUnavailableError: SIGN_IN,
};

type SdkError = Error & {
  readonly code?: string;
  readonly statusCode?: number;
  readonly details?: { readonly errorCode?: string; readonly requestId?: string };
};

export function diagnose(error: unknown): Diagnosis {
  const { name, statusCode: status, details, code = details?.errorCode } = error as SdkError;
  const known = [code, name].find((key) => key !== undefined && Object.hasOwn(BY_CODE, key));
  return { status, code, requestId: details?.requestId, ...(known && BY_CODE[known]) };
}
