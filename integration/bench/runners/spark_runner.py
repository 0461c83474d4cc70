"""Delta Spark's upsert, from a source that is cached in the JVM, with the settings of the integration tests."""

import pyarrow.parquet as pq

from protocol import join_condition, read_arrow, serve, timed
from spark_peer import spark

loaded = {}


def load(step):
    path = step["file"] + ".parquet"
    pq.write_table(read_arrow(step["file"]), path)
    source = spark.read.parquet(path).cache()
    source.count()
    source.createTempView("s")
    loaded.update(step=step)


def run(table):
    def work():
        clauses = "WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *"
        spark.sql(f"MERGE INTO delta.`{table['url']}` t USING s ON {join_condition(loaded['step'])} {clauses}").collect()

    return timed(work)


serve(load, run)
