"""The PySpark applications that record.py runs. All their data is generated.

Usage: spark-submit applications.py DATA_FOLDER PLAN_JSON
The plan lists applications, each with its function, name and settings. They run in turn.
"""

import json
import os
import signal
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from py4j.protocol import Py4JJavaError
from pyspark import TaskContext
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession

HASH = "sha2(sha2(sha2(cast(id AS string), 512), 512), 512)"
ROWS = 1_000_000


def digest(rows: DataFrame, extra: str = "''") -> None:
    """Spends about the same CPU time on each row."""
    rows.selectExpr(f"crc32(concat({HASH}, {extra})) AS crc").selectExpr("sum(crc)").collect()


def generate(spark: SparkSession, data: Path) -> None:
    spark.range(0, 1_500_000, 1, 8).selectExpr(
        "id",
        "pmod(hash(id), 400000) AS customer",
        "pmod(hash(id, 1), 2000) AS product",
        "pmod(hash(id, 2), 10000) / 100 AS amount",
    ).write.parquet(str(data / "sales"))


def sales_report(spark: SparkSession, data: Path) -> None:
    spark.read.parquet(str(data / "sales")).createOrReplaceTempView("sales")
    spark.range(2000).selectExpr("id AS product", "id % 40 AS shelf").createOrReplaceTempView("p")
    spark.sql(
        """SELECT shelf, count(*) AS customers, max(spent) AS most, max(receipt) AS receipt
           FROM (SELECT shelf, customer, sum(amount) AS spent,
                        max(crc32(sha2(cast(id AS string), 512))) AS receipt
                 FROM sales JOIN p USING (product) WHERE amount > 0.25 GROUP BY shelf, customer)
           GROUP BY shelf"""
    ).write.mode("overwrite").parquet(str(data / "report"))


def fit_weights(spark: SparkSession, data: Path) -> None:
    """Gradient descent over a cached RDD, with as many partitions as the default parallelism."""
    points = (
        spark.sparkContext.range(800_000)
        .map(lambda i: (i % 997 / 997, i % 997 / 300 + i % 13 / 100))
        .cache()
    )
    count, weight = points.count(), 0.0
    for _ in range(6):
        slope = points.map(lambda p, w=weight: (w * p[0] - p[1]) * p[0]).sum()
        weight -= slope / count


def healthy(spark: SparkSession, data: Path) -> None:
    digest(spark.range(0, 7 * ROWS // 2, 1, 12))


def slow_node(spark: SparkSession, data: Path) -> None:
    digest(spark.range(0, 100_000, 1, 2))
    digest(spark.range(0, ROWS, 1, 32))


def data_skew(spark: SparkSession, data: Path) -> None:
    rows = spark.range(0, ROWS, 1, 4).selectExpr("id", "if(id % 10 < 8, 0, id) AS key")
    digest(rows.repartition(8, "key"), "cast(key AS string)")


def time_skew(spark: SparkSession, data: Path) -> None:
    nap = "reflect('java.lang.Thread', 'sleep', 4000L)"
    digest(spark.range(0, ROWS // 2, 1, 8), f"if(id = {ROWS // 2 - 1}, {nap}, '')")


def spills(spark: SparkSession, data: Path) -> None:
    rows = spark.range(0, 1_600_000, 1, 2).selectExpr("hash(id) AS key", "repeat(id, 40) AS text")
    rows.sortWithinPartitions("key").write.format("noop").mode("overwrite").save()


def garbage_collection(spark: SparkSession, data: Path) -> None:
    digest(
        spark.range(0, ROWS // 2, 1, 4), "if(id % 4000 = 0, reflect('java.lang.System', 'gc'), '')"
    )


def idle_executors(spark: SparkSession, data: Path) -> None:
    for _ in range(8):
        digest(spark.range(0, ROWS // 8, 1, 1))


def driver_bound(spark: SparkSession, data: Path) -> None:
    digest(spark.range(0, 1000, 1, 2))
    time.sleep(11)
    digest(spark.range(0, 1000, 1, 2))


def too_many_partitions(spark: SparkSession, data: Path) -> None:
    spark.range(0, 100_000, 1, 2).selectExpr("id % 50000 AS key").groupBy("key").count().selectExpr(
        "max(count)"
    ).collect()


def too_few_partitions(spark: SparkSession, data: Path) -> None:
    digest(spark.range(0, ROWS, 1, 1))


def small_files(spark: SparkSession, data: Path) -> None:
    (data / "clicks").mkdir()
    for file in range(1000):
        (data / "clicks" / f"{file}.csv").write_text(f"{file},/page/{file % 17}\n" * 20)
    clicks = spark.read.schema("visitor int, page string").csv(str(data / "clicks"))
    clicks.groupBy("page").count().collect()


def cache_overflow(spark: SparkSession, data: Path) -> None:
    blobs = spark.sparkContext.range(40_000, numSlices=8).map(lambda _: os.urandom(10_000)).cache()
    for _ in range(3):
        blobs.map(len).sum()


def lost_executor(spark: SparkSession, data: Path) -> None:
    def work(partition: int, rows: Iterator[int]) -> Iterator[int]:
        task = TaskContext.get()
        time.sleep(0.7)
        if partition == 5 and task is not None and task.attemptNumber() == 0:
            # Without Spark's daemon, a Python worker's parent is its executor.
            os.kill(os.getppid(), signal.SIGKILL)
        return rows

    spark.sparkContext.range(100, numSlices=8).mapPartitionsWithIndex(work).count()


def exception(spark: SparkSession, data: Path) -> None:
    digest(spark.range(0, 1000, 1, 2), "if(id = 900, raise_error('bad record'), '')")


def out_of_memory(spark: SparkSession, data: Path) -> None:
    digest(spark.range(0, 2, 1, 1), "repeat('0123456789', cast(90000000 + id AS int))")


def main() -> None:
    data = Path(sys.argv[1])
    for run in json.loads(Path(sys.argv[2]).read_text()):
        spark = SparkSession.builder.appName(run["name"]).config(map=run["conf"]).getOrCreate()
        try:
            globals()[run["function"]](spark, data)
        except (Py4JJavaError, PySparkException) as error:
            print(run["name"], "failed:", str(error)[:300])
        finally:
            spark.stop()


if __name__ == "__main__":
    main()
