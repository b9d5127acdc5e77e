# The cluster that history/ and mended/ were recorded on. Sizes are per node.
name: default
nodes: 1
memory_mb: 1408
vcores: 2
