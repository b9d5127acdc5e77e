"""The PySpark applications that try-spark-advice runs, on TPC-H's generated tables.

Usage: spark-submit tpch.py APPLICATION DATA_FOLDER RESULT_FILE
"""

import sys
from collections.abc import Iterable
from pathlib import Path

from pyspark.sql import SparkSession

MONEY = "decimal(12,2)"
TABLES = {
    "lineitem": f"""l_orderkey long, l_partkey long, l_suppkey long, l_linenumber int,
        l_quantity {MONEY}, l_extendedprice {MONEY}, l_discount {MONEY}, l_tax {MONEY},
        l_returnflag string, l_linestatus string, l_shipdate date, l_commitdate date,
        l_receiptdate date, l_shipinstruct string, l_shipmode string, l_comment string""",
    "orders": f"""o_orderkey long, o_custkey long, o_orderstatus string, o_totalprice {MONEY},
        o_orderdate date, o_orderpriority string, o_clerk string, o_shippriority int,
        o_comment string""",
    "customer": f"""c_custkey long, c_name string, c_address string, c_nationkey long,
        c_phone string, c_acctbal {MONEY}, c_mktsegment string, c_comment string""",
}
QUERIES = {
    "q1": """SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice),
          sum(l_extendedprice * (1 - l_discount)),
          sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)),
          avg(l_quantity), avg(l_extendedprice), avg(l_discount), count(*)
        FROM lineitem WHERE l_shipdate <= date '1998-09-02' GROUP BY l_returnflag, l_linestatus""",
    "q6": """SELECT sum(l_extendedprice * l_discount) FROM lineitem
        WHERE year(l_shipdate) = 1994 AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24""",
    "q12": """SELECT l_shipmode, count_if(o_orderpriority IN ('1-URGENT', '2-HIGH')),
          count_if(o_orderpriority NOT IN ('1-URGENT', '2-HIGH'))
        FROM orders JOIN lineitem ON o_orderkey = l_orderkey
        WHERE l_shipmode IN ('MAIL', 'SHIP') AND l_commitdate < l_receiptdate
          AND l_shipdate < l_commitdate AND year(l_receiptdate) = 1994 GROUP BY l_shipmode""",
    "q13": """SELECT c_count, count(*) AS custdist
        FROM (SELECT c_custkey, count(o_orderkey) AS c_count FROM customer LEFT JOIN orders
              ON c_custkey = o_custkey AND o_comment NOT LIKE '%special%requests%'
              GROUP BY c_custkey)
        GROUP BY c_count ORDER BY custdist DESC, c_count DESC""",
    # Sorts every line item, with its text, by its order.
    "order-shares": """SELECT l_shipmode,
            sum(crc32(sha2(concat(l_comment, l_shipinstruct, total), 512)))
        FROM (SELECT *, sum(l_extendedprice) OVER (PARTITION BY l_orderkey) AS total FROM lineitem)
        GROUP BY l_shipmode""",
    # One record of 400 MB.
    "huge-record": """SELECT sum(crc32(repeat('0123456789', cast(40000000 + c_custkey AS int))))
        FROM customer WHERE c_custkey = 1""",
}


def words(spark: SparkSession, data: str) -> Iterable[object]:
    """Counts the words of the orders' comments, in Python, in the two splits of one file."""
    lines = spark.sparkContext.textFile(f"{data}/orders")
    pairs = lines.flatMap(lambda line: [(word, 1) for word in line.split("|")[8].split()])
    counts: list[object] = pairs.reduceByKey(lambda a, b: a + b).collect()
    return counts


def query(spark: SparkSession, data: str, name: str) -> Iterable[object]:
    for table, columns in TABLES.items():
        if table in QUERIES[name]:
            spark.read.csv(f"{data}/{table}", columns, sep="|").createOrReplaceTempView(table)
    rows: list[object] = spark.sql(QUERIES[name]).collect()
    return rows


def main() -> None:
    name, data, result = sys.argv[1:]
    spark = SparkSession.builder.getOrCreate()
    try:
        rows = words(spark, data) if name == "words" else query(spark, data, name)
    finally:
        spark.stop()
    Path(result).write_text("".join(sorted(f"{row}\n" for row in rows)))


if __name__ == "__main__":
    main()
