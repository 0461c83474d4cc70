"""What the Python runners share: one JSON line in and one out, and Arrow files."""

import json
import os
import sys
import time

import pyarrow as pa

# Whatever a library or its JVM prints goes to standard error, and not among the replies.
REPLIES = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)


def serve(*functions):
    by_name = {function.__name__: function for function in functions}
    for line in sys.stdin:
        command = json.loads(line)
        print(json.dumps(by_name[command.pop("name")](**command)), file=REPLIES, flush=True)


def read_arrow(path):
    return pa.ipc.open_file(pa.OSFile(path)).read_all()


def write_batches(batches, path):
    with pa.ipc.new_file(path, batches.schema) as writer:
        for batch in batches:
            writer.write_batch(batch)


def sources(step):
    """The rows of each of the step's calls. A step without rows makes one call."""
    if "file" not in step:
        return [None]
    rows = read_arrow(step["file"])
    calls = 1 if step.get("together") else step.get("calls", 1)
    size = rows.num_rows // calls
    return [rows] if calls == 1 else [copied(rows.slice(call * size, size)) for call in range(calls)]


def copied(rows):
    """delta-rs 1.8.0 aborts on a slice of nested columns, and takes a copy of it."""
    sink = pa.BufferOutputStream()
    write_batches(rows.to_reader(), sink)
    return pa.ipc.open_file(sink.getvalue()).read_all()


def timed(work):
    start = time.perf_counter()
    outcome = work() or {}
    return {**outcome, "seconds": time.perf_counter() - start}


def join_condition(step):
    return " AND ".join(f"t.{key} = s.{key}" for key in step["on"])
