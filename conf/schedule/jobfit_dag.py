"""An Airflow 3 DAG that runs jobfit each night, and keeps the run's JSON as the task's XCom.

It reads three Airflow variables: jobfit_home; jobfit_clusters, your copy of conf/clusters.yaml; and
jobfit_state, a folder that the worker may write to. An embedded store is local, so give the task a
queue with one machine. Under Kerberos, add --principal and --keytab to the command.
"""

from datetime import datetime, timedelta

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG

with DAG(
    "jobfit",
    schedule="30 2 * * *",
    start_date=datetime(2026, 1, 1),
    catchup=False,
    max_active_runs=1,
    # A run can be repeated without harm, once the lease of one that died has expired.
    default_args={"retries": 2, "retry_delay": timedelta(minutes=6)},
) as dag:
    BashOperator(
        task_id="nightly",
        bash_command=(
            'set -o pipefail; "$JOBFIT_HOME/bin/jobfit" nightly --cluster "$CLUSTERS"'
            ' --store "$STATE/store" --out "$STATE/published" --metrics "$STATE/jobfit.prom"'
            " --keep-days 100 --keep-models 5 --keep-published 14 --format json | tr -d '\\n'"
        ),
        env={
            "JOBFIT_HOME": "{{ var.value.jobfit_home }}",
            "JOBFIT_CLASSPATH": "/etc/hadoop/conf",
            "CLUSTERS": "{{ var.value.jobfit_clusters }}",
            "STATE": "{{ var.value.jobfit_state }}",
        },
        append_env=True,
    )
