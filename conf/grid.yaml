# An example for --grid: every combination of these lists is predicted for every job named.
# docs/sweeps.md explains the keys and the table.

# By family, script or name. * stands for any text.
jobs: ["sessionize*", "page*"]

settings:
  mapreduce.task.io.sort.mb: [16, 64, 256]
  mapreduce.map.output.compress: [false, true]

# Without this key, each job's own cluster.
nodes: [1, 4]

# Multiples of the input of each job's latest successful run. Without this key, 1.
input_scales: [1, 10]
