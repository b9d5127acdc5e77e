# For --cluster: one night reads every cluster listed here. Sizes are per node, and only name and history are required.
clusters:
  - name: production
    history:
      - hdfs://namenode/mr-history/done
      - hdfs://namenode/spark-events
    nodes: 40
    memory_mb: 57344
    vcores: 16
    usd_per_month: 18000

  - name: emr
    history: s3://my-logs/elasticmapreduce
    node_type: m5.xlarge
