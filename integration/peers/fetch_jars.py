"""Has Spark resolve the jars for Delta and S3 into the given folder, so that later sessions start offline."""

import sys

from delta import configure_spark_with_delta_pip
from pyspark.sql import SparkSession

builder = (
    SparkSession.builder.master("local[1]")
    .config("spark.jars.ivy", sys.argv[1])
    .config("spark.jars.excludes", "io.unitycatalog:unitycatalog-client,io.unitycatalog:unitycatalog-hadoop")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.ui.enabled", "false")
)
configure_spark_with_delta_pip(builder, ["org.apache.hadoop:hadoop-aws:3.5.0"]).getOrCreate().stop()
