"""How a finished run went, and its record in run.json."""

import json
import platform
import time
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime

from figaudit import __version__
from figaudit.cache import Stage, write_atomically
from figaudit.gate.alerts import Alert
from figaudit.outputs import RUN_RECORD
from figaudit.pipeline.activity import Event, tally
from figaudit.pipeline.plan import Plan
from figaudit.pipeline.records import read_records
from figaudit.pipeline.versions import MAKERS, library_versions
from figaudit.pipeline.workspace import LOGS

RUN_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Outcome:
    alerts: tuple[Alert, ...]
    counts: Counter[str]
    error_rates: dict[str, float | None]  # by author, best first
    notices: tuple[str, ...]
    reports: tuple[str, ...]


def conclude(plan: Plan) -> Outcome:
    """Read the finished report, and write run.json."""
    (receipt,) = read_records(plan.output(plan.report))
    reading = tally(plan, Stage.EXTRACT)
    files = sum(job.files for job in plan.jobs_of(Stage.EXTRACT))
    extracted, unfinished = reading[Event.COMPUTED], reading[Event.FAILED]
    counts = {"extracted": extracted, "cached": max(0, files - extracted - unfinished), "unfinished": unfinished}
    libraries = sorted({"snakemake"}.union(*(makers.libraries for makers in MAKERS.values())))
    record = {
        "format": RUN_FORMAT,
        **counts,
        "computed": {stage: tally(plan, stage)[Event.COMPUTED] for stage in Stage},
        "started": datetime.fromtimestamp(plan.started, UTC).isoformat(timespec="seconds"),
        "seconds": round(time.time() - plan.started, 2),
        "host": platform.node(),
        "logs": str(plan.work / LOGS),
        "versions": {"figaudit": __version__, "python": platform.python_version()}
        | plan.engines
        | library_versions(libraries),
        "settings": plan.settings.model_dump(mode="json"),
    }
    write_atomically(plan.settings.out / RUN_RECORD, json.dumps(record, indent=2).encode() + b"\n")
    alerts = tuple(map(Alert.from_dict, receipt["alerts"]))
    reports = tuple(name for name in receipt["files"] if name.endswith(".md") and "/" not in name)
    return Outcome(
        alerts, Counter(receipt["counts"] | counts), receipt["error_rates"], tuple(receipt["notices"]), reports
    )
