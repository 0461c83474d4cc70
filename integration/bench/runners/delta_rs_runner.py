"""delta-rs's side of the benchmark, with the commands of deltawright.mjs."""

import random
import time

import pyarrow as pa
from deltalake import CommitProperties, DeltaTable, Transaction, write_deltalake
from deltalake.exceptions import CommitFailedError

from protocol import join_condition, read_arrow, serve, sources, timed

CLAUSES = {"update": "when_matched_update_all", "delete": "when_matched_delete", "insert": "when_not_matched_insert_all"}
UPSERT = [{"action": "update"}, {"action": "insert"}]
WRITER_BATCH_ROWS = 100_000
loaded = {}


def load(step):
    parts = sources(step)
    if step["op"] == "writer":
        parts = [parts[0].slice(start, WRITER_BATCH_ROWS) for start in range(0, parts[0].num_rows, WRITER_BATCH_ROWS)]
        step["op"] = "upsert" if "on" in step else "append"
    if step.get("asObjects"):
        loaded["schema"] = parts[0].schema
        parts = [part.to_pylist() for part in parts]
    loaded.update(step=step, parts=parts)


def merge(table, step, rows, call):
    properties = None
    if step.get("idempotent"):
        key = f"deltawright.key:new-{call}"
        if table.transaction_version(key) is not None:
            return
        properties = CommitProperties(app_transactions=[Transaction(key, 0)])
    merger = table.merge(rows, join_condition(step), source_alias="s", target_alias="t", commit_properties=properties)
    for clause in step.get("clauses", UPSERT):
        merger = getattr(merger, CLAUSES[clause["action"]])(predicate=clause.get("where"))
    merger.execute()


def perform(table, step, rows, call):
    """Makes one call, and returns the answer of a read."""
    match step["op"]:
        case "append" | "stage":
            write_deltalake(table, rows, mode="append")
        case "upsert" | "merge":
            merge(table, step, rows, call)
        case "delete":
            table.delete(step["where"])
        case "update":
            table.update(updates=step["set"], predicate=step["where"])
        case "optimize" if "zOrderBy" in step:
            table.optimize.z_order(step["zOrderBy"])
        case "optimize":
            table.optimize.compact()
        case "checkpoint":
            table.create_checkpoint()
        case "open":
            return table.version()
        case "scan":
            return pa.table(table.scan().read_all()).num_rows
        case other:
            raise ValueError(f"No operation is named {other}.")


def run(table, warmUp=None):
    step, parts = loaded["step"], loaded["parts"]

    def work():
        handle = DeltaTable(table["url"], storage_options=table["deltaRsOptions"] or None)
        outcome = {"reruns": 0}
        for call, part in enumerate(parts[:warmUp]):
            rows = pa.Table.from_pylist(part, loaded["schema"]) if step.get("asObjects") else part
            # The loop that delta-rs leaves to its users.
            while True:
                try:
                    outcome["answer"] = perform(handle, step, rows, call)
                    break
                except CommitFailedError:
                    outcome["reruns"] += 1
                    time.sleep(random.random() * 0.1)
                    handle.update_incremental()
        return outcome

    return timed(work)


def create(table, sample, properties, partitionBy=None, **_):
    DeltaTable.create(table["url"], read_arrow(sample).schema, partition_by=partitionBy, configuration=properties)


serve(load, create, run)
