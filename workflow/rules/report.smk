rule pages:
    """Draw the page and the pictures of each figure of one shard."""
    input:
        FILES.inputs,
    output:
        WORK / "pages/{job}.jsonl.gz",
    log:
        WORK / "logs/pages/{job}.log",
    localrule: True
    conda:
        "../../environment.yml"
    resources:
        mem_mb=1000,
        runtime=30,
        python=sys.executable,
    shell:
        "{resources.python:q} -m figaudit.cli.job {output:q} 2> {log:q}"


rule report_files:
    """Gather all shards into the output folder."""
    input:
        FILES.inputs_of(PLAN.report),
    output:
        FILES.output_of(PLAN.report),
    log:
        WORK / "logs/report/report.log",
    localrule: True
    conda:
        "../../environment.yml"
    resources:
        mem_mb=1000,
        runtime=60,
        python=sys.executable,
    shell:
        "{resources.python:q} -m figaudit.cli.job {output:q} 2> {log:q}"
