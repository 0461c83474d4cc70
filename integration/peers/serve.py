"""Serves the functions of the *_peer modules on a Unix socket, one JSON line each way, until stdin closes.

Every connection has its own thread, so that calls can race. A module loads on its first call.
"""

import importlib
import json
import os
import socketserver
import sys
import threading


class Handler(socketserver.StreamRequestHandler):
    def handle(self):
        line = self.rfile.readline()
        try:
            request = json.loads(line, object_hook=importlib.import_module("wire").untag)
            function = getattr(importlib.import_module(request["peer"] + "_peer"), request["call"])
            reply = json.dumps({"result": function(**request["arguments"])}, allow_nan=False)
        # A panic in Rust arrives as a BaseException.
        except BaseException as error:
            reply = json.dumps({"error": f"{type(error).__name__}: {error}"})
        self.wfile.write(reply.encode() + b"\n")


class Server(socketserver.ThreadingUnixStreamServer):
    request_queue_size = 256


server = Server(sys.argv[1], Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
sys.stdin.read()
# Spark's JVM follows, as its own stdin closes.
os._exit(0)
