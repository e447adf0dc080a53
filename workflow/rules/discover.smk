# List and hash the inputs while the DAG is built, and plan the jobs.
#
# A job is named by a digest of its files, settings, code and tool versions, which Snakemake cannot watch by itself.

import sys

from figaudit.cli.snakefile import RuleFiles, plan_for
from figaudit.pipeline.plan import RETRIES

PLAN = plan_for(config, workflow.configfiles, workflow.is_main_process)
FILES = RuleFiles(PLAN)
WORK = FILES.work
