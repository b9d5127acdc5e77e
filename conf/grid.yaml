# An example for --grid: every combination of these lists is predicted for every job named.
# docs/questions.md explains the keys.

# By key, name, id or the start of a key. * stands for any text.
jobs: ["sessionize*", "page*"]

settings:
  mapreduce.task.io.sort.mb: [16, 64, 256]
  mapreduce.map.output.compress: [false, true]

# Without this key, each job's own cluster.
nodes: [1, 4]

# Multiples of the input of each job's latest typical run. Without this key, 1.
input_scales: [1, 10]
