"""load_csv.py TABLE FILE [KEY]: pyarrow's threaded reader feeds delta-rs. With a key, the rows are upserted."""

import sys

import pyarrow as pa
from deltalake import DeltaTable, write_deltalake
from pyarrow import csv

table = DeltaTable(sys.argv[1])
rows = csv.read_csv(sys.argv[2], convert_options=csv.ConvertOptions(column_types=pa.schema(table.schema().to_arrow())))
if len(sys.argv) > 3:
    merger = table.merge(rows, "t.{0} = s.{0}".format(sys.argv[3]), source_alias="s", target_alias="t")
    merger.when_matched_update_all().when_not_matched_insert_all().execute()
else:
    write_deltalake(table, rows, mode="append")
