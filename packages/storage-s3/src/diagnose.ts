import type { Diagnosis } from '@deltawright/storage';

const CHECK_KEYS = 'Check the "credentials" option, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and the endpoint.';
const RENEW = { verdict: 'denied', advice: 'Renew the session token, or use a provider that renews it.' } as const;
const WRONG_REGION = { verdict: 'refused', advice: `Set "region", or AWS_REGION, to the bucket's region.` } as const;
const NO_CREDENTIALS = {
  verdict: 'denied',
  advice: 'Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, sign in to a profile, or pass "credentials".',
} as const;

const BY_CODE: Record<string, Diagnosis> = {
  NoSuchKey: { verdict: 'missing' },
  NoSuchBucket: { verdict: 'refused', advice: 'Create the bucket, or check its name and the endpoint.' },
  InvalidBucketName: { verdict: 'refused', advice: "Check the bucket's name in the table's URL." },
  InvalidAccessKeyId: { verdict: 'denied', advice: CHECK_KEYS },
  SignatureDoesNotMatch: { verdict: 'denied', advice: CHECK_KEYS },
  ExpiredToken: RENEW,
  InvalidToken: RENEW,
  CredentialsProviderError: NO_CREDENTIALS,
  TokenProviderError: NO_CREDENTIALS,
  AccessDenied: {
    verdict: 'denied',
    advice:
      'Reading needs s3:GetObject and s3:ListBucket, without which a missing object is denied too. ' +
      'Writing needs s3:PutObject, and clean-up s3:DeleteObject.',
  },
  PermanentRedirect: WRONG_REGION,
  AuthorizationHeaderMalformed: WRONG_REGION,
  IllegalLocationConstraintException: WRONG_REGION,
  // Two requests for one key overlapped, and neither need have won.
  ConditionalRequestConflict: { verdict: 'transient' },
  OperationAborted: { verdict: 'transient' },
  RequestTimeout: { verdict: 'transient' },
  IncompleteBody: { verdict: 'transient' },
  InternalError: { verdict: 'transient' },
  SlowDown: { verdict: 'transient' },
  // The SDK corrects its clock from this reply.
  RequestTimeTooSkewed: { verdict: 'transient', advice: "Set this machine's clock." },
};

export type SdkError = Error & {
  readonly code?: string;
  readonly $metadata?: { readonly httpStatusCode?: number; readonly requestId?: string; readonly attempts?: number };
};

export function diagnose({ name, code, $metadata }: SdkError): Diagnosis {
  const known = Object.hasOwn(BY_CODE, name);
  const status = $metadata?.httpStatusCode;
  return {
    status,
    code: known || status !== undefined ? name : code,
    requestId: $metadata?.requestId,
    ...(known && BY_CODE[name]),
  };
}
