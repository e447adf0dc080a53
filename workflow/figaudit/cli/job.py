"""What the workflow's rules run: `python -m figaudit.cli.job OUTPUT [ATTEMPT]`."""

import contextlib
import sys
from pathlib import Path

from figaudit.cli.tuning import tune_process
from figaudit.errors import ExitCode, FigauditError, explain

FAILURE = "figaudit error"
GATE = "gate"


def main(output: str, attempt: str = "1") -> ExitCode:
    """An output is WORK/STAGE/JOB.*, so its path says all."""
    tune_process()
    try:
        return _run(Path(output).parents[1], Path(output).name.partition(".")[0], int(attempt))
    except (FigauditError, OSError) as error:
        failure = explain(error)
        lines = "".join(f"{FAILURE} {failure.exit_code}: {line}\n" for line in str(failure).split("\n"))
        # The log may be on a full disk, and standard output may be on another host.
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(OSError):
                print(lines, end="", file=stream, flush=True)
        return failure.exit_code


def _run(work: Path, name: str, attempt: int) -> ExitCode:
    from figaudit.pipeline.plan import Plan

    plan = Plan.load(work)
    if name == GATE:
        from figaudit.cli.gate import pass_gate

        return pass_gate(plan)
    from figaudit.pipeline.jobs import run_job
    from figaudit.pipeline.jobs.task import Task

    run_job(Task(plan, plan.jobs[name], attempt))
    return ExitCode.OK


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
