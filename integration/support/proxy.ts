import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { Agent, createServer, type IncomingHttpHeaders, type IncomingMessage, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

/** A 503 with no effect; a connection reset before the request is passed on; or one after it took effect. */
export type Fault = 'serverError' | 'reset' | 'dropReply';

export interface ProxiedRequest {
  readonly method: string;
  /** The path and the query. */
  readonly url: string;
  readonly headers: IncomingHttpHeaders;
  fault?: Fault;
  status?: number;
}

/** All of these can be changed while the proxy runs, through `proxy.options`. */
export interface ProxyOptions {
  /** Added to every request. */
  latencyMs?: number;
  /** The share of requests, from 0 to 1, that meets each fault. */
  faults?: Partial<Record<Fault, number>>;
  /** Sees each request before it is passed on. It may hold it up, change its headers, or choose its fault. */
  intercept?: (request: ProxiedRequest) => Fault | undefined | Promise<Fault | undefined>;
}

export interface RunningProxy {
  /** The target's endpoint, with the proxy's port. */
  readonly endpoint: string;
  readonly options: ProxyOptions;
  readonly requests: ProxiedRequest[];
  /** Bytes of request and reply bodies. */
  readonly bytes: { uploaded: number; downloaded: number };
  /** Forgets the requests and bytes so far. */
  resetCounts(): void;
  close(): Promise<void>;
}

/**
 * An HTTP proxy on loopback. The seed fixes which fault the nth request meets. It runs in this process, so wait for
 * child processes asynchronously.
 */
export async function startProxy(
  target: string,
  options: ProxyOptions & { seed?: number } = {},
): Promise<RunningProxy> {
  const random = seededRandom(options.seed ?? 1);
  const agent = new Agent({ keepAlive: true, timeout: 2_000 });
  const { hostname, port } = new URL(target);
  const requests: ProxiedRequest[] = [];
  const bytes = { uploaded: 0, downloaded: 0 };

  const forward = ({ method, url, headers: { expect: _, ...headers } }: ProxiedRequest, body: Buffer) =>
    new Promise<IncomingMessage>((resolve, reject) => {
      // The Host header stays the proxy's, as the client signed it.
      request({ hostname, port, method, path: url, headers, agent }, resolve).on('error', reject).end(body);
    });

  const server = createServer({ keepAliveTimeout: 120_000 }, async (incoming, outgoing) => {
    const seen: ProxiedRequest = { method: incoming.method ?? '', url: incoming.url ?? '', headers: incoming.headers };
    requests.push(seen);
    const drawn = drawFault(options.faults, random());
    try {
      const [body] = await Promise.all([buffer(incoming), options.latencyMs && sleep(options.latencyMs)]);
      bytes.uploaded += body.length;
      seen.fault = (await options.intercept?.(seen)) ?? drawn;
      if (seen.fault === 'reset') return void incoming.socket.resetAndDestroy();
      if (seen.fault === 'serverError') {
        seen.status = 503;
        const error = '<Error><Code>ServiceUnavailable</Code><Message>Injected by the proxy.</Message></Error>';
        return void outgoing.writeHead(503, { 'content-type': 'application/xml' }).end(error);
      }
      const reply = await forward(seen, body);
      const { socket } = reply;
      const replyBody = await buffer(reply);
      seen.status = reply.statusCode;
      // MinIO drops the connection after a 412, unannounced. That is no fault that a test asked for.
      if (reply.statusCode === 412) socket.destroy();
      if (seen.fault === 'dropReply') return void incoming.socket.resetAndDestroy();
      bytes.downloaded += replyBody.length;
      const { connection: _, 'keep-alive': __, ...headers } = reply.headers;
      outgoing.writeHead(reply.statusCode ?? 502, headers).end(replyBody);
    } catch {
      // One side has gone, and the other sees the same.
      incoming.socket.destroy();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    endpoint: target.replace(new URL(target).host, `127.0.0.1:${(server.address() as AddressInfo).port}`),
    options,
    requests,
    bytes,
    resetCounts() {
      requests.length = 0;
      Object.assign(bytes, { uploaded: 0, downloaded: 0 });
    },
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      agent.destroy();
      await closed;
    },
  };
}

function drawFault(shares: ProxyOptions['faults'], draw: number): Fault | undefined {
  let bound = 0;
  return (['serverError', 'reset', 'dropReply'] as const).find((fault) => {
    bound += shares?.[fault] ?? 0;
    return draw < bound;
  });
}

function seededRandom(seed: number): () => number {
  let count = 0;
  return () => createHash('sha256').update(`${seed}:${count++}`).digest().readUInt32BE() / 2 ** 32;
}
