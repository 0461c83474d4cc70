"""delta-rs's side of the benchmark, with the commands of deltawright-runner.mjs."""

import json
import random
import sys
import time

import pyarrow as pa
from deltalake import DeltaTable, write_deltalake
from deltalake.exceptions import CommitFailedError

TYPES = {"long": pa.int64(), "string": pa.string(), "double": pa.float64(), "timestamp": pa.timestamp("us", "UTC")}
step, parts, arrow_schema = None, [], None


def load(command):
    global step, parts, arrow_schema
    step = command["step"]
    if "file" in step:
        rows = pa.ipc.open_file(pa.OSFile(step["file"])).read_all()
        calls = step.get("calls", 1)
        size = rows.num_rows // calls
        parts, arrow_schema = [rows.slice(call * size, size) for call in range(calls)], rows.schema
        if step.get("asObjects"):
            parts = [part.to_pylist() for part in parts]
    return {}


def until_committed(table, write):
    """The loop that delta-rs leaves to its users."""
    while True:
        try:
            return write()
        except CommitFailedError:
            time.sleep(random.random() * 0.1)
            table.update_incremental()


def append(table):
    for part in parts:
        rows = pa.Table.from_pylist(part, arrow_schema) if step.get("asObjects") else part
        until_committed(table, lambda: write_deltalake(table, rows, mode="append"))


def upsert(table):
    def merge(rows):
        merger = table.merge(rows, "t.{on} = s.{on}".format(**step), source_alias="s", target_alias="t")
        merger.when_matched_update_all().when_not_matched_insert_all().execute()

    for part in parts:
        until_committed(table, lambda: merge(part))


OPERATIONS = {
    "append": append,
    "upsert": upsert,
    "delete": lambda table: table.delete(step["where"]),
    "update": lambda table: table.update(updates=step["set"], predicate=step["where"]),
    "optimize": lambda table: table.optimize.z_order(step["zOrderBy"]) if "zOrderBy" in step else table.optimize.compact(),
    "scan": lambda table: pa.table(table.scan().read_all()),
}


def create(command):
    schema = pa.schema([(name, TYPES[kind]) for name, kind in command["schema"].items()])
    DeltaTable.create(command["table"]["url"], schema, storage_options=command["table"]["deltaRsOptions"] or None)
    return {}


def run(command):
    start = time.perf_counter()
    OPERATIONS[step["op"]](DeltaTable(command["table"]["url"], storage_options=command["table"]["deltaRsOptions"] or None))
    return {"seconds": time.perf_counter() - start}


for line in sys.stdin:
    command = json.loads(line)
    print(json.dumps({"load": load, "create": create, "run": run}[command["name"]](command)), flush=True)
