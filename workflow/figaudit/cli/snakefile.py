"""What the Snakefile needs: the plan for its configuration, and its files as rules name them."""

import atexit
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from snakemake_interface_common.exceptions import WorkflowError

from figaudit.configuration import settings_from
from figaudit.errors import FigauditError, explain
from figaudit.pipeline.plan import Job, Plan, work_folder


@dataclass(frozen=True, slots=True)
class RuleFiles:
    plan: Plan

    @property
    def work(self) -> Path:
        """Relative where possible, since Snakemake takes braces in a path for wildcards."""
        return Path() if Path.cwd() == self.plan.work else self.plan.work

    def inputs(self, wildcards: Mapping[str, str]) -> list[str]:
        return self.inputs_of(self.plan.jobs[wildcards["job"]])

    def inputs_of(self, job: Job) -> list[str]:
        return [self.output_of(self.plan.jobs[name]) for name in job.after]

    def output_of(self, job: Job) -> str:
        return str(self.work / self.plan.output(job).relative_to(self.plan.work))


def plan_for(config: Mapping[str, Any], config_files: Sequence[object], is_main_process: bool) -> Plan:
    """Discovery happens once: `figaudit run` has done it already, and a cluster node takes over the result."""
    try:
        if config.get("planned"):
            return Plan.load(Path.cwd())
        settings = settings_from(config, ", ".join(map(str, config_files)) or "config")
        if not is_main_process:
            return Plan.load(work_folder(settings))
        from figaudit.cli.run import inventory_of, planned

        until_exit = ExitStack()
        atexit.register(until_exit.close)
        return until_exit.enter_context(planned(settings, inventory_of(settings))).plan
    except (FigauditError, OSError) as error:
        raise WorkflowError(str(explain(error))) from None
