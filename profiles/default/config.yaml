# Snakemake loads this in a checkout. The workflow holds a lock of its own, which a killed run does not leave behind.
nolock: true
rerun-incomplete: true
scheduler: greedy
