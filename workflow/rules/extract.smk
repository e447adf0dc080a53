rule extract:
    """Read the numbers off one shard of files. A retry finds the finished ones in the cache."""
    output:
        WORK / "extract/{job}.jsonl.gz",
    log:
        WORK / "logs/extract/{job}.log",
    retries: RETRIES
    conda:
        "../../environment.yml"
    resources:
        # Above the reader's own limit, so that a greedy file costs its own row and not the shard.
        mem_mb=PLAN.settings.limits.memory_mb + 500,
        runtime=60,
        python=sys.executable,
        attempt=lambda wildcards, attempt: attempt,
    shell:
        "{resources.python:q} -m figaudit.cli.job {output:q} {resources.attempt} 2> {log:q}"
