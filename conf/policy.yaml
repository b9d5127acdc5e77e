# What jobfit may advise. These are the defaults; docs/advice.md explains each key.
# A job is named by its key, the start of that, its name or its id, and * stands for any text.

# balanced (time and memory together, never slower), time, or resources.
objective: balanced

# A smaller gain is not worth a change.
min_gain_percent: 10

# Memory kept free above what the largest task has used.
memory_headroom_percent: 25

# Advice is withdrawn if the job runs slower with it by more than this, beyond the noise.
# Raise it where other work on the cluster moves a job's time by more.
tolerated_slowdown_percent: 10

# Smaller site defaults also reach jobs that run once a month, so they are withheld until
# the history covers this many days. At most 35.
site_defaults_after_days: 30

# Settings that keep their value in some jobs.
# pinned_keys:
#   mapreduce.job.reduces: ["billing-*"]

# Settings that are never advised, and jobs that get no advice.
# excluded_keys: [mapreduce.map.output.compress]
# excluded_families: ["adhoc-*"]
# excluded_queues: [root.sandbox]

# Changes that could fail a job or alter its output. Their gains are shown as withheld
# until you allow them here, for some jobs or, with true, for all.
# allow_single_reducer_change: ["word-count-*"]
# allow_partitioned_reducer_change: false
# allow_coded_reducer_change: false
# allow_forced_reducers_on_write: false
# allow_dynamic_partition_change: false
# allow_sampled_task_change: false
# allow_less_memory_after_failure: false
# allow_combiner_removal: false
# allow_output_compression_change: false
# allow_partitioning_change: false
# allow_output_file_count_change: false
# allow_unseen_settings_change: false

# The jobs without advice that the tuner may run with the profiler: some, or with true, all.
# profile_new_jobs: ["etl-*"]
