import {
  checkAlone,
  checkOptions,
  flagVariable,
  invalidOption,
  type OptionKinds,
  parseEndpoint,
  type RemoteOptions,
  variable,
} from '@deltawright/storage';

export interface S3Credentials {
  readonly accessKeyId: string;
  readonly secretAccessKey: string;
  readonly sessionToken?: string;
  readonly expiration?: Date;
}

/** For `s3://` and `s3a://`. What is left out comes from the environment and the AWS SDK's own chain. */
export interface S3Options extends RemoteOptions {
  /** The URL of an S3-compatible server, such as MinIO or R2. */
  readonly endpoint?: string;
  readonly region?: string;
  /** Keys, or a provider such as those of `@aws-sdk/credential-providers`. */
  readonly credentials?: S3Credentials | (() => Promise<S3Credentials>);
  /** Sends unsigned requests, for a public bucket. */
  readonly anonymous?: boolean;
  /** Puts the bucket in the path, not the host name. The default is true with an endpoint. */
  readonly forcePathStyle?: boolean;
  /** Accepts the charges of a requester-pays bucket. */
  readonly requesterPays?: boolean;
  readonly serverSideEncryption?: 'AES256' | 'aws:kms' | 'aws:kms:dsse';
  readonly kmsKeyId?: string;
  /** Your own `S3Client`, in place of the endpoint, region and credentials. */
  readonly client?: { send(command: never): unknown; readonly config: object };
}

const KINDS: OptionKinds<S3Options> = {
  endpoint: 'string',
  region: 'string',
  credentials: ['object', 'function'],
  anonymous: 'boolean',
  forcePathStyle: 'boolean',
  requesterPays: 'boolean',
  serverSideEncryption: 'string',
  kmsKeyId: 'string',
  requestTimeoutMs: 'number',
  client: 'object',
};

/** The options, checked, and filled in from the variables that delta-rs reads and the SDK does not. */
export function resolveOptions(options: S3Options): S3Options {
  checkOptions('S3', options, KINDS);
  checkAlone(options, 'client', ['endpoint', 'region', 'credentials', 'anonymous', 'forcePathStyle']);
  checkAlone(options, 'anonymous', ['credentials']);
  const { client, credentials } = options;
  if (client && typeof client.send !== 'function') throw invalidOption('"client" must be an S3Client.');
  if (typeof credentials === 'object' && !(credentials.accessKeyId && credentials.secretAccessKey)) {
    throw invalidOption('"credentials" needs an accessKeyId and a secretAccessKey.');
  }
  const kmsKeyId = options.kmsKeyId ?? variable('AWS_SSE_KMS_KEY_ID');
  const encryption = options.serverSideEncryption ?? variable('AWS_SERVER_SIDE_ENCRYPTION') ?? (kmsKeyId && 'aws:kms');
  if (
    encryption !== undefined &&
    encryption !== 'AES256' &&
    encryption !== 'aws:kms' &&
    encryption !== 'aws:kms:dsse'
  ) {
    throw invalidOption(
      '"serverSideEncryption" (or AWS_SERVER_SIDE_ENCRYPTION) must be AES256, aws:kms or aws:kms:dsse.',
    );
  }
  const perRequest = {
    requesterPays:
      options.requesterPays ?? (variable('AWS_REQUEST_PAYER') === 'requester' || flagVariable('AWS_REQUEST_PAYER')),
    serverSideEncryption: encryption,
    kmsKeyId: encryption === 'AES256' ? options.kmsKeyId : kmsKeyId,
  } as const;
  if (client) return { ...options, ...perRequest };

  const identityChosen = Boolean(credentials ?? options.anonymous);
  if (!identityChosen && variable('AWS_IAM_ROLE_ARN', 'AWS_S3_ASSUME_ROLE_ARN')) {
    throw invalidOption(
      'AWS_IAM_ROLE_ARN asks for a role, which deltawright does not assume itself. Set AWS_PROFILE to one with role_arn, ' +
        'or pass fromTemporaryCredentials() of @aws-sdk/credential-providers as "credentials".',
    );
  }
  const configured = flagVariable('AWS_IGNORE_CONFIGURED_ENDPOINT_URLS') ? [] : ENDPOINT_VARIABLES;
  const endpoint = options.endpoint ?? variable(...configured);
  if (endpoint !== undefined) parseEndpoint(endpoint);
  return {
    ...options,
    ...perRequest,
    endpoint,
    region: options.region ?? variable('AWS_REGION', 'AWS_DEFAULT_REGION'),
    anonymous: options.anonymous ?? (!identityChosen && flagVariable('AWS_SKIP_SIGNATURE')),
    forcePathStyle: options.forcePathStyle ?? pathStyleVariable(),
  };
}

const ENDPOINT_VARIABLES = ['AWS_ENDPOINT_URL_S3', 'AWS_ENDPOINT_URL', 'AWS_ENDPOINT'];

function pathStyleVariable(): boolean | undefined {
  const style = variable('AWS_S3_ADDRESSING_STYLE');
  if (style === 'path' || style === 'virtual') return style === 'path';
  const virtual = flagVariable('AWS_VIRTUAL_HOSTED_STYLE_REQUEST');
  return virtual === undefined ? undefined : !virtual;
}
