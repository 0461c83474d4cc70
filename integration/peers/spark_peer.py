"""Delta Spark: one JVM, and a session of its own for each call."""

import json
import os
from pathlib import Path

from pyspark.sql import SparkSession

import wire

SETTINGS = json.loads(os.environ["SPARK_PEER_SETTINGS"])
S3 = SETTINGS["s3"]
# Spark ships its own releases of the other jars that were resolved along with these.
JARS = [
    str(jar)
    for pattern in ["io.delta_*", "*hadoop-aws*", "software.amazon.*", "org.wildfly.*"]
    for jar in Path(SETTINGS["jars"]).glob(pattern)
]
CONFIG = {
    "spark.driver.extraClassPath": os.pathsep.join(JARS),
    "spark.driver.extraJavaOptions": SETTINGS["javaOptions"],
    "spark.driver.memory": "3g",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.shuffle.partitions": "2",
    "spark.databricks.delta.snapshotPartitions": "1",
    "spark.hadoop.fs.s3a.endpoint": S3["endpoint"],
    "spark.hadoop.fs.s3a.endpoint.region": "us-east-1",
    "spark.hadoop.fs.s3a.path.style.access": "true",
    "spark.hadoop.fs.s3a.access.key": S3["accessKey"],
    "spark.hadoop.fs.s3a.secret.key": S3["secretKey"],
    "spark.hadoop.fs.s3a.aws.credentials.provider": "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
}
spark = SparkSession.builder.master("local[2]").config(map=CONFIG).getOrCreate()


def run(statements, conf, view_of=None):
    session = spark.newSession()
    # The JVM tracks the active session by thread, and Delta reads its settings from that one.
    getattr(session._jvm, "org.apache.spark.sql.classic.SparkSession").setActiveSession(session._jsparkSession)
    for key, value in conf.items():
        session.conf.set(key, value)
    if view_of:
        reader = session.read.format("delta")
        if view_of.get("version") is not None:
            reader = reader.option("versionAsOf", view_of["version"])
        reader.load(view_of["url"]).createTempView("t")
    for statement in statements:
        result = session.sql(statement)
    return wire.encode_table(result.toArrow()) if result.columns else []
