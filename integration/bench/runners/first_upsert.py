import sys
from datetime import datetime, timezone

import pyarrow as pa
from deltalake import DeltaTable

values = {"token": "first", "amount": 1, "status": "new", "score": 0.5, "at": datetime(2026, 1, 1, tzinfo=timezone.utc)}
rows = pa.Table.from_pylist([{"id": row * 997, **values} for row in range(10)])
merger = DeltaTable(sys.argv[1]).merge(rows, "t.id = s.id", source_alias="s", target_alias="t")
merger.when_matched_update_all().when_not_matched_insert_all().execute()
