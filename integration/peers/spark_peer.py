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
# On the tests' tiny tables, planning and compiling cost far more than running. The benchmark gives no Java options.
if SETTINGS["javaOptions"]:
    CONFIG |= {
        "spark.sql.shuffle.partitions": "1",
        "spark.sql.artifact.isolation.enabled": "false",
        "spark.sql.codegen.wholeStage": "false",
        "spark.sql.adaptive.enabled": "false",
    }
spark = SparkSession.builder.master("local[2]").config(map=CONFIG).getOrCreate()


def new_session(conf):
    session = spark.newSession()
    # The JVM tracks the active session by thread, and Delta reads its settings from that one.
    getattr(session._jvm, "org.apache.spark.sql.classic.SparkSession").setActiveSession(session._jsparkSession)
    for key, value in conf.items():
        session.conf.set(key, value)
    return session


def run(statements, conf, view_of=None):
    session = new_session(conf)
    if view_of:
        reader = session.read.format("delta")
        if view_of.get("version") is not None:
            reader = reader.option("versionAsOf", view_of["version"])
        reader.load(view_of["url"]).createTempView("t")
    for statement in statements:
        result = session.sql(statement)
    return wire.encode_table(result.toArrow()) if result.columns else []


# What follows has no SQL, and so goes through Delta's own classes.
jvm = spark._jvm
delta = jvm.org.apache.spark.sql.delta


def open_log(url, conf):
    log = delta.DeltaLog.forTable(new_session(conf)._jsparkSession, url)
    # A transaction starts from the latest version, and so refreshes the cached log.
    return log, log.startTransaction()


def checkpoint(url, conf):
    log, _ = open_log(url, conf)
    log.checkpoint()


def commit(url, actions):
    _, transaction = open_log(url, {})
    parsed = [delta.actions.Action.fromJson(action) for action in actions]
    operation = getattr(getattr(delta, "DeltaOperations$ManualUpdate$"), "MODULE$")
    transaction.commit(jvm.PythonUtils.toSeq(parsed), operation)


def domains(url):
    _, transaction = open_log(url, {})
    listed = transaction.snapshot().domainMetadata()
    return {listed.apply(at).domain(): listed.apply(at).configuration() for at in range(listed.size())}


def compact_log(url, first, last):
    """Spark reads compacted logs, but only Delta Kernel writes them."""
    kernel = jvm.io.delta.kernel
    path = kernel.internal.fs.Path
    engine = kernel.defaults.engine.DefaultEngine.create(spark._jsc.hadoopConfiguration())
    kernel.internal.hook.LogCompactionHook(path(url), path(f"{url}/_delta_log"), first, last, 0).threadSafeInvoke(engine)
