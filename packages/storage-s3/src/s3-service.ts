import { createHash } from 'node:crypto';
import {
  AbortMultipartUploadCommand,
  type CompletedPart,
  CompleteMultipartUploadCommand,
  CreateMultipartUploadCommand,
  DeleteObjectCommand,
  DeleteObjectsCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  type S3Client,
  UploadPartCommand,
} from '@aws-sdk/client-s3';
import {
  type ByteRange,
  type Download,
  type ListPage,
  type ListQuery,
  type RemoteService,
  RepeatedRequestError,
  StorageError,
  type Upload,
  variable,
} from '@deltawright/storage';
import { diagnose, type SdkError } from './diagnose.ts';
import type { S3Options } from './options.ts';

const UPLOAD_ID_METADATA = 'deltawright-upload';

export class S3Service implements RemoteService {
  readonly unproven: string | undefined;
  readonly secrets: RemoteService['secrets'];
  readonly listsInOrder: boolean;
  readonly keysPerDelete = 1_000;
  readonly diagnose = diagnose;
  readonly #client: S3Client;
  readonly #bucket: { Bucket: string; RequestPayer?: 'requester' };
  readonly #encryption: { ServerSideEncryption?: S3Options['serverSideEncryption']; SSEKMSKeyId?: string };
  readonly #othersUseDynamoDb = variable('AWS_S3_LOCKING_PROVIDER')?.toLowerCase() === 'dynamodb';

  constructor(client: S3Client, bucket: string, endpoint: string | undefined, options: S3Options) {
    const keys = typeof options.credentials === 'object' ? options.credentials : undefined;
    this.unproven = endpoint && `${endpoint} ${bucket}`;
    this.secrets = [
      keys?.secretAccessKey,
      keys?.sessionToken,
      variable('AWS_SECRET_ACCESS_KEY'),
      variable('AWS_SESSION_TOKEN'),
    ];
    // Express One Zone lists in no order, and rejects StartAfter.
    this.listsInOrder = !bucket.endsWith('--x-s3');
    this.#client = client;
    this.#bucket = { Bucket: bucket, RequestPayer: options.requesterPays ? 'requester' : undefined };
    this.#encryption = { ServerSideEncryption: options.serverSideEncryption, SSEKMSKeyId: options.kmsKeyId };
  }

  async get(Key: string, range: ByteRange | undefined, abortSignal: AbortSignal): Promise<Download | undefined> {
    const Range = range && `bytes=${range.start}-${range.end - 1}`;
    try {
      const reply = await this.#client.send(new GetObjectCommand({ ...this.#bucket, Key, Range }), { abortSignal });
      const body = reply.Body as AsyncIterable<Uint8Array>;
      return { body, length: reply.ContentLength, partial: reply.ContentRange !== undefined };
    } catch (error) {
      if (statusOf(error) === 416) return undefined;
      throw error;
    }
  }

  put(Key: string, Body: Uint8Array, abortSignal: AbortSignal, IfNoneMatch?: '*'): Promise<unknown> {
    const input = { ...this.#bucket, ...this.#encryption, Key, Body, IfNoneMatch };
    return this.#client.send(new PutObjectCommand(input), { abortSignal });
  }

  async putIfAbsent(key: string, body: Uint8Array, signal: AbortSignal): Promise<'created' | 'exists'> {
    if (this.#othersUseDynamoDb) {
      throw new StorageError(
        'DELTA_STORAGE_UNSAFE',
        'AWS_S3_LOCKING_PROVIDER=dynamodb says that other writers of this table commit through DynamoDB, and they ' +
          'could overwrite our commits. Move them all to conditional writes, then unset the variable.',
      );
    }
    try {
      await this.put(key, body, signal, '*');
      return 'created';
    } catch (error) {
      if (statusOf(error) === 412) return 'exists';
      const attempts = (error as SdkError).$metadata?.attempts ?? 1;
      throw attempts > 1 ? new RepeatedRequestError(error as Error) : error;
    }
  }

  async startUpload(Key: string, id: string, signal: AbortSignal): Promise<Upload> {
    const client = this.#client;
    const object = { ...this.#bucket, Key };
    // A caller's client may add a checksum to each part, which S3 takes only if the upload announced it.
    const checksummed = (await client.config.requestChecksumCalculation?.()) === 'WHEN_SUPPORTED';
    const ChecksumAlgorithm = checksummed ? 'CRC32' : undefined;
    const start = {
      ...object,
      ...this.#encryption,
      ChecksumAlgorithm,
      Metadata: { [UPLOAD_ID_METADATA]: id },
    } as const;
    const { UploadId } = await client.send(new CreateMultipartUploadCommand(start), { abortSignal: signal });
    const upload = { ...object, UploadId };
    const Parts: CompletedPart[] = [];
    return {
      async putPart(index, Body, abortSignal) {
        const PartNumber = index + 1;
        const part = await client.send(new UploadPartCommand({ ...upload, PartNumber, Body }), { abortSignal });
        Parts[index] = { PartNumber, ETag: part.ETag, ChecksumCRC32: checksummed ? part.ChecksumCRC32 : undefined };
      },
      async complete(abortSignal) {
        try {
          await client.send(new CompleteMultipartUploadCommand({ ...upload, MultipartUpload: { Parts } }), {
            abortSignal,
          });
        } catch (error) {
          if ((error as Error).name !== 'NoSuchUpload') throw error;
          // An earlier try, whose reply was lost, may have completed it.
          const stored = await client.send(new HeadObjectCommand(object), { abortSignal }).catch((headError) => {
            throw statusOf(headError) === 404 ? error : headError;
          });
          if (stored.Metadata?.[UPLOAD_ID_METADATA] !== id) throw error;
        }
      },
      abort: (abortSignal) => client.send(new AbortMultipartUploadCommand(upload), { abortSignal }),
    };
  }

  async listPage({ prefix, startAfter, token }: ListQuery, abortSignal: AbortSignal): Promise<ListPage> {
    const command = new ListObjectsV2Command({
      ...this.#bucket,
      Prefix: prefix,
      StartAfter: this.listsInOrder ? startAfter : undefined,
      ContinuationToken: token,
      // XML cannot carry every character that a key can have.
      EncodingType: 'url',
    });
    const page = await this.#client.send(command, { abortSignal });
    if (page.IsTruncated === undefined || (page.IsTruncated && !page.NextContinuationToken)) {
      throw new Error('The reply is not a whole page of an S3 listing');
    }
    const objects = (page.Contents ?? []).map(({ Key = '', Size = 0, LastModified }) => ({
      path: page.EncodingType === 'url' ? decodeURIComponent(Key.replaceAll('+', ' ')) : Key,
      size: Size,
      // An object of unknown age must not look old enough to clean up.
      modifiedMs: LastModified?.getTime() ?? Number.MAX_SAFE_INTEGER,
    }));
    return { objects, token: page.IsTruncated ? page.NextContinuationToken : undefined };
  }

  async delete(keys: readonly string[], abortSignal: AbortSignal): Promise<void> {
    if (keys.length === 1) {
      await this.#client
        .send(new DeleteObjectCommand({ ...this.#bucket, Key: keys[0] }), { abortSignal })
        .catch((error) => {
          if (error.name !== 'NoSuchKey') throw error;
        });
      return;
    }
    const Delete = { Objects: keys.map((Key) => ({ Key })), Quiet: true };
    const command = new DeleteObjectsCommand({ ...this.#bucket, Delete });
    if (this.unproven) addContentMd5(command);
    const { Errors = [] } = await this.#client.send(command, { abortSignal });
    const failure = Errors.find(({ Code }) => Code !== 'NoSuchKey');
    if (failure) {
      const $metadata = { httpStatusCode: 200 };
      throw Object.assign(new Error(`${failure.Key}: ${failure.Message}`), { name: failure.Code, $metadata });
    }
  }
}

function statusOf(error: unknown): number | undefined {
  return (error as SdkError).$metadata?.httpStatusCode;
}

/** The SDK sends a CRC32 alone, and other servers, MinIO before 2025 among them, demand an MD5. */
function addContentMd5(command: DeleteObjectsCommand): void {
  command.middlewareStack.add(
    (next) => (args) => {
      const request = args.request as { headers: Record<string, string>; body: string };
      request.headers['content-md5'] = createHash('md5').update(request.body).digest('base64');
      return next(args);
    },
    { step: 'build' },
  );
}
