rule summarise:
    """Work out the statistics of one shard's figures."""
    input:
        FILES.inputs,
    output:
        WORK / "summarise/{job}.jsonl.gz",
    log:
        WORK / "logs/summarise/{job}.log",
    localrule: True
    conda:
        "../../environment.yml"
    resources:
        mem_mb=1000,
        runtime=30,
        python=sys.executable,
    shell:
        "{resources.python:q} -m figaudit.cli.job {output:q} 2> {log:q}"
