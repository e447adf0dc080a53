# To set an account or a partition, copy this folder and add them under default-resources. See docs/cluster.md.
executor: slurm
jobs: 64
scheduler: greedy
rerun-incomplete: true
latency-wait: 30
nolock: true
