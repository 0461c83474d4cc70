import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export interface MockRequest {
  readonly method: string;
  /** Decoded. */
  readonly path: string;
  readonly query: URLSearchParams;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
  /** The same for requests that share a connection. */
  readonly clientPort: number | undefined;
}

export interface MockReply {
  readonly status?: number;
  readonly headers?: Record<string, string>;
  readonly body?: string | Uint8Array;
}

/** Returns the reply, or nothing once it has taken charge of the response, to stall or break it. */
export type MockHandler = (request: MockRequest, response: ServerResponse) => MockReply | undefined;

export interface MockServer {
  readonly endpoint: string;
  readonly requests: MockRequest[];
  close(): Promise<void>;
}

let serversStarted = 0;

/** A scripted HTTP server on loopback, for the replies that a real one cannot be made to give. */
export async function startMockServer(handler: MockHandler): Promise<MockServer> {
  const requests: MockRequest[] = [];
  const server = createServer({ keepAliveTimeout: 600_000 }, async (incoming, response) => {
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return;
    const { method = '', url = '', headers, socket } = incoming;
    const { pathname, searchParams: query } = new URL(url, 'http://mock');
    const path = decodeURIComponent(pathname.replace(/^\/mock\d+/, ''));
    const request = { method, path, query, headers, body, clientPort: socket.remotePort };
    requests.push(request);
    const reply = handler(request, response);
    if (!reply) return;
    const length = { 'content-length': Buffer.byteLength(reply.body ?? '') };
    response.writeHead(reply.status ?? 200, { ...length, ...reply.headers }).end(reply.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    // Ports are used again, and a process remembers the endpoints that it has probed.
    endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mock${serversStarted++}`,
    requests,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
