rule validate:
    """Pair one shard's figures with their texts, apply corrections, and judge each statement."""
    input:
        FILES.inputs,
    output:
        WORK / "validate/{job}.jsonl.gz",
    log:
        WORK / "logs/validate/{job}.log",
    localrule: True
    conda:
        "../../environment.yml"
    resources:
        mem_mb=1000,
        runtime=30,
        python=sys.executable,
    shell:
        "{resources.python:q} -m figaudit.cli.job {output:q} 2> {log:q}"
