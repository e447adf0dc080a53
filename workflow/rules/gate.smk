rule gate:
    """Say what is wrong, write run.json, and fail if the settings ask for it. The report survives a failure."""
    input:
        rules.report_files.output,
    output:
        # The plan clears this folder, so the gate runs every time.
        touch(WORK / "activity/gate"),
    log:
        WORK / "logs/gate/gate.log",
    localrule: True
    conda:
        "../../environment.yml"
    resources:
        mem_mb=1000,
        runtime=10,
        python=sys.executable,
    shell:
        "{resources.python:q} -m figaudit.cli.job {output:q} 2>&1 | tee {log:q}"
