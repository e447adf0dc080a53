"""Start Snakemake on a plan, and turn its failures into one message."""

import contextlib
import errno
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from figaudit.cli.console import say
from figaudit.cli.job import FAILURE
from figaudit.cli.progress import progress_bar
from figaudit.errors import ExitCode, FigauditError, UsageError, explain
from figaudit.pipeline.plan import Job, Plan
from figaudit.pipeline.sharding import cores_of
from figaudit.pipeline.workspace import LOGS

PACKAGE = Path(__file__).parents[1]
# The wheel carries the workflow inside the package; in a checkout the package lies inside the workflow.
WORKFLOW = PACKAGE / "workflow" if (PACKAGE / "workflow").is_dir() else PACKAGE.parent
SNAKEMAKE = "from figaudit.cli.tuning import tune_process; tune_process(); from snakemake.cli import main; main()"
SHOWN_LOG_LINES = 8
STOP_SECONDS = 15


def run_snakemake(plan: Plan, due: Sequence[Job], lock: int) -> None:
    # Outputs are written atomically and named by their inputs, so Snakemake's own records are of no use.
    shutil.rmtree(plan.work / ".snakemake", ignore_errors=True)
    log = plan.work / LOGS / "snakemake.log"
    log.parent.mkdir(exist_ok=True)
    shown, lines = plan.settings.verbose, []
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "stdin": subprocess.DEVNULL}
    with (
        log.open("ab", buffering=0) as stream,
        progress_bar(plan, () if shown else due),
        subprocess.Popen(_command(plan), cwd=plan.work, pass_fds=[lock], **pipes) as process,  # type: ignore[call-overload]
    ):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            for line in process.stdout:
                lines.append(line.decode(errors="replace").rstrip())
                if shown:
                    say(lines[-1], sys.stderr)
                # On a full disk the cause still has to reach the user.
                with contextlib.suppress(OSError):
                    stream.write(line)
        except KeyboardInterrupt:
            _stop(process)
            say("Interrupted. The same command goes on from here.", sys.stderr)
            raise
    if process.returncode:
        raise _failure(plan, lines, log)


def _command(plan: Plan) -> list[str]:
    settings = plan.settings
    command = [sys.executable, "-c", SNAKEMAKE, "report_files", "--snakefile", str(WORKFLOW / "Snakefile")]
    command += ["--config", "planned=True", "--nolock", "--drop-metadata", "--rerun-incomplete"]
    command += ["--workflow-profile", "none", "--profile", _profile(plan)]
    command += ["--local-cores" if settings.profile else "--cores", str(cores_of(settings))]
    return command + list(settings.snakemake)


def _profile(plan: Plan) -> str:
    """A folder of the user's, one that is shipped, or a name that Snakemake looks up."""
    name = plan.settings.profile or "local"
    folders = [plan.cwd / name] if plan.settings.profile else []
    shipped = WORKFLOW / "profiles" / name
    return next((str(folder) for folder in (*folders, shipped) if any(folder.glob("config*.yaml"))), name)


def _stop(process: subprocess.Popen[bytes]) -> None:
    """Snakemake cancels its cluster jobs when it is interrupted."""
    process.send_signal(signal.SIGINT)
    try:
        process.communicate(timeout=STOP_SECONDS)
    except (subprocess.TimeoutExpired, KeyboardInterrupt):
        process.kill()


def _failure(plan: Plan, lines: list[str], log: Path) -> FigauditError:
    job_logs = "\n".join(path.read_text(errors="replace") for path in sorted(log.parent.glob("*/*.log")))
    text = "\n".join([*lines, job_logs])
    if said := re.findall(rf"^{FAILURE} (\d): (.*)", text, re.MULTILINE):
        kind = UsageError if int(said[0][0]) == ExitCode.USAGE else FigauditError
        return kind("\n".join(dict.fromkeys(message for _, message in said)))
    if (full := os.strerror(errno.ENOSPC)) in text:
        return explain(OSError(errno.ENOSPC, full, str(plan.settings.cache)))
    if refused := re.search(r"^\S+: error: (.*)|^(.*profile given .*)", text, re.MULTILINE):
        return UsageError(f"Snakemake refused the call: {refused[1] or refused[2]}")
    # A job's own last words say more than Snakemake's report of its death.
    last = [line for line in job_logs.strip().splitlines() or lines if line.strip()][-SHOWN_LOG_LINES:]
    return FigauditError("\n".join([f"The workflow failed. Its logs are in {log.parent}, and end:", *last]))
