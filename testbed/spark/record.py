"""Records Spark event logs on a standalone cluster of two workers, each held to one core.

Usage: record.py faults|sweep SPARK_HOME OUT [RUN...]
It needs Linux, two cores and Java 17. Everything listens on loopback addresses only.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

MASTER = "spark://127.0.0.1:7077"
QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
COMMON = {
    "spark.eventLog.enabled": "true",
    "spark.ui.enabled": "false",
    "spark.driver.host": "127.0.0.1",
    "spark.cores.max": "2",
    "spark.executor.cores": "1",
    "spark.executor.memory": "800m",
    "spark.executor.extraJavaOptions": QUICK_JVM,
    "spark.executor.heartbeatInterval": "1s",
    "spark.task.maxFailures": "2",
}
NO_AQE = {"spark.sql.adaptive.enabled": "false"}
ALL_EXECUTORS = {"spark.scheduler.minRegisteredResourcesRatio": "1"}
SMALL_HEAP = {"spark.executor.memory": "480m"}


class Run(NamedTuple):
    """One application. Its log goes to a folder called `folder`."""

    folder: str
    function: str
    name: str
    conf: dict[str, str]


def fault(name: str, conf: dict[str, str] | None = None, function: str = "") -> Run:
    return Run(name, function or name.replace("-", "_"), name, conf or {})


def codec(name: str) -> dict[str, str]:
    return {"spark.eventLog.compress": "true", "spark.eventLog.compression.codec": name}


FAULTS = [
    # The first run warms the driver up.
    fault("exception"),
    fault("healthy"),
    Run("regression", "healthy", "healthy", {"spark.cores.max": "1"}),
    fault("data-skew", NO_AQE),
    fault("time-skew", codec("lzf")),
    fault("spills", SMALL_HEAP | codec("lz4")),
    fault("garbage-collection", codec("snappy")),
    fault("idle-executors", ALL_EXECUTORS | {"spark.cores.max": "4"}),
    fault("driver-bound", codec("zstd") | {"spark.eventLog.rolling.enabled": "true"}),
    fault("too-many-partitions", NO_AQE | {"spark.sql.shuffle.partitions": "800"}),
    fault("too-few-partitions"),
    fault("small-files"),
    fault("idle-memory", {"spark.executor.memory": "4g"}, "healthy"),
    fault("cache-overflow", SMALL_HEAP | {"spark.eventLog.logBlockUpdates.enabled": "true"}),
    fault("lost-executor", {"spark.python.use.daemon": "false"}),
    fault("out-of-memory"),
]
SLOW_NODE = fault("slow-node", ALL_EXECUTORS)
SWEEP = [
    Run(f"{function.replace('_', '-')}/{variant}", function, function.replace("_", "-"), conf)
    for function, base, partitions in (
        ("sales_report", {}, {"spark.sql.files.maxPartitionBytes": "1m"}),
        ("fit_weights", {"spark.default.parallelism": "4"}, {"spark.default.parallelism": "24"}),
    )
    for variant, conf in (
        ("base", base),
        ("one-executor", base | {"spark.cores.max": "1"}),
        ("partitions", base | partitions),
        ("memory", base | SMALL_HEAP),
    )
]


class Cluster(ExitStack):
    """A master and two workers, which end with the `with` block."""

    def __init__(self, spark_home: Path, out: Path) -> None:
        super().__init__()
        self.bin = spark_home / "bin"
        self.out = out
        self.work = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="spark-")))
        self.env = {
            "PATH": "/usr/bin:/bin",
            "SPARK_HOME": str(spark_home),
            "SPARK_USER": "etl",
            "SPARK_LOCAL_IP": "127.0.0.1",
            "SPARK_DAEMON_JAVA_OPTS": QUICK_JVM,
        }
        shutil.copy(Path(__file__).with_name("applications.py"), self.work)
        deploy = [str(self.bin / "spark-class")]
        self.start([*deploy, "org.apache.spark.deploy.master.Master", "--host", "127.0.0.1"])
        time.sleep(2)
        for core in range(2):
            host = f"127.0.0.{core + 2}"
            worker = [
                "org.apache.spark.deploy.worker.Worker",
                "--host",
                host,
                "-c",
                "2",
                "-m",
                "5g",
            ]
            folder = ["-d", str(self.work / host)]
            self.start(["taskset", "-c", str(core), *deploy, *worker, *folder, MASTER], host)

    def start(self, command: list[str], host: str = "127.0.0.1") -> None:
        env = self.env | {"SPARK_LOCAL_IP": host}
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(command, env=env, cwd=self.work, stdout=quiet, stderr=quiet)
        self.callback(process.wait)
        self.callback(process.terminate)

    def submit(self, runs: list[Run]) -> None:
        """Runs them in turn in one driver's JVM."""
        plan = []
        for run in runs:
            logs = self.work / "events" / run.folder
            logs.mkdir(parents=True)
            conf = COMMON | run.conf | {"spark.eventLog.dir": str(logs)}
            plan.append({"function": run.function, "name": run.name, "conf": conf})
        (self.work / "plan.json").write_text(json.dumps(plan))
        command = [str(self.bin / "spark-submit"), "--master", MASTER]
        command += ["--driver-java-options", QUICK_JVM, "applications.py", ".", "plan.json"]
        with open(self.out / "driver.log", "a") as log:
            subprocess.run(command, env=self.env, cwd=self.work, stderr=log, check=False)
        for run in runs:
            if run.function != "generate":
                crc = shutil.ignore_patterns("*.crc")
                shutil.copytree(
                    self.work / "events" / run.folder, self.out / run.folder, ignore=crc
                )


def main() -> None:
    kind, spark_home, out, *only = sys.argv[1:]
    os.makedirs(out, exist_ok=True)

    def chosen(runs: list[Run]) -> list[Run]:
        return [run for run in runs if not only or run.folder in only]

    with Cluster(Path(spark_home).resolve(), Path(out).resolve()) as cluster:
        if kind == "sweep":
            cluster.submit([fault("generate")])
            for run in chosen(SWEEP):
                cluster.submit([run])
            return
        cluster.submit(chosen(FAULTS))
        if chosen([SLOW_NODE]):
            for _ in range(2):
                # A noisy neighbour on the second worker's core.
                cluster.start(["taskset", "-c", "1", "sh", "-c", "while :; do :; done"])
            cluster.submit([SLOW_NODE])


if __name__ == "__main__":
    main()
