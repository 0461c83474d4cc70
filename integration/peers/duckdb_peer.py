"""DuckDB's Delta extension, on a local folder."""

from pathlib import Path

import duckdb
import duckdb_extension_delta

import wire

EXTENSION = next(Path(duckdb_extension_delta.__file__).parent.rglob("delta.duckdb_extension"))


def quoted(text):
    return "'" + str(text).replace("'", "''") + "'"


def query(path, sql):
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
        connection.execute(f"LOAD {quoted(EXTENSION)}")
        connection.execute("SET TimeZone = 'UTC'")
        connection.execute(f"CREATE VIEW t AS FROM delta_scan({quoted(path)})")
        return wire.encode_table(connection.execute(sql).to_arrow_table())
