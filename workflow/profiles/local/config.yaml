cores: all
scheduler: greedy
rerun-incomplete: true
nolock: true
