"""Writes the benchmark's inputs and checks its outputs, with DuckDB. Nothing here is timed."""

from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from deltalake import DeltaTable, QueryBuilder

from duckdb_peer import EXTENSION, quoted
from protocol import read_arrow, serve, write_batches

BATCH_ROWS = 65_536
# delta-rs hangs on a table with more vectors than its pool has threads. DuckDB reads those, from a disk only.
MAX_DELTA_RS_VECTORS = 500
database = duckdb.connect(config={"autoinstall_known_extensions": False})
database.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")


def write_arrow(sql, path):
    write_batches(database.sql(sql).to_arrow_reader(BATCH_ROWS), path)


def write_csv(sql, path):
    database.sql(sql).write_csv(path, timestamp_format="%Y-%m-%dT%H:%M:%S.%fZ")


def split(path, folder, rows_each):
    """Writes an Arrow file's rows as small Parquet files, and describes each for the log."""
    Path(folder).mkdir(parents=True)
    rows, adds = read_arrow(path), []
    for start in range(0, rows.num_rows, rows_each):
        part, file = rows.slice(start, rows_each), Path(folder, f"part-{start}.parquet")
        pq.write_table(part, file)
        bounds = {name: pc.min_max(part[name]).as_py() for name in ["id", "token", "amount", "status", "score"]}
        stats = {
            "numRecords": part.num_rows,
            "minValues": {name: both["min"] for name, both in bounds.items()},
            "maxValues": {name: both["max"] for name, both in bounds.items()},
            "nullCount": {name: part[name].null_count for name in part.column_names},
        }
        adds.append({"path": file.name, "size": file.stat().st_size, "stats": stats})
    return adds


def checksum(relation):
    columns = ", ".join(f'"{name}"' for name in sorted(relation.columns))
    # The outer hash mixes the columns' hashes, so that values cannot change rows unnoticed.
    count, total = relation.aggregate(f"count(*), sum(hash(hash({columns})))").fetchone()
    return f"{count} rows, hash {total}"


def checksum_query(sql):
    return checksum(database.sql(sql))


def checksum_arrow(path):
    return checksum(database.from_arrow(read_arrow(path)))


def checksum_table(table):
    handle = DeltaTable(table["url"], storage_options=table["deltaRsOptions"] or None)
    has_vectors = "deletionVectors" in (handle.protocol().reader_features or [])
    if has_vectors and len(handle.file_uris()) > MAX_DELTA_RS_VECTORS:
        database.execute(f"LOAD {quoted(EXTENSION)}")
        return checksum_query(f"FROM delta_scan({quoted(table['url'])})")
    batches = QueryBuilder().register("t", handle).execute("SELECT * FROM t")
    return checksum(database.from_arrow(pa.RecordBatchReader.from_stream(batches)))


serve(write_arrow, write_csv, split, checksum_query, checksum_arrow, checksum_table)
