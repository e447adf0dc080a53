"""`figaudit run`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from figaudit.cli.console import say
from figaudit.cli.gate import pass_gate
from figaudit.cli.launching import run_snakemake
from figaudit.errors import ExitCode, UsageError
from figaudit.model import Form, Inventory, SourceKind
from figaudit.pipeline.locking import locked
from figaudit.pipeline.plan import Job, Plan
from figaudit.pipeline.planning import make_plan
from figaudit.pipeline.readings import INSTALL_HINTS
from figaudit.pipeline.workspace import prepare
from figaudit.prose import counted
from figaudit.settings import Settings
from figaudit.sources import discover

ROLES = {Form.DESCRIPTION: "described by", Form.EXCERPT: "cited in", Form.DATA: "drawn from"}
KINDS = {SourceKind.PICTURE: "", SourceKind.TABLE: " (table)", SourceKind.TEXT: " (no figure: checked against itself)"}


class Planned(NamedTuple):
    plan: Plan
    due: list[Job]
    lock: int


def run_workflow(settings: Settings) -> ExitCode:
    inventory = inventory_of(settings)
    if settings.dry_run:
        _list(inventory)
        return ExitCode.OK
    with planned(settings, inventory) as (plan, due, lock):
        # Flags such as --forceall or --dag have their say even when nothing is due.
        if due or settings.snakemake:
            run_snakemake(plan, due, lock)
        return pass_gate(plan) if plan.output(plan.report).exists() else ExitCode.OK


def inventory_of(settings: Settings) -> Inventory:
    if not settings.paths:
        raise UsageError('There is nothing to read. Name files or folders, as in "figaudit run .", or set "paths".')
    return discover(settings)


@contextmanager
def planned(settings: Settings, inventory: Inventory) -> Iterator[Planned]:
    """Plan the jobs, and hold their work folder ready."""
    plan, shards = make_plan(settings, inventory)
    for engine in plan.missing_engines:
        say(f"{engine} is missing, so fewer cells are confirmed. {INSTALL_HINTS[engine]}.", sys.stderr)
    plan.cache.create()
    with locked(plan.work, lambda: say(f"Waiting for another run into {settings.out}.", sys.stderr)) as lock:
        yield Planned(plan, prepare(plan, shards), lock)


def _list(inventory: Inventory) -> None:
    for source in inventory.sources:
        say(source.id + ("" if source.problem else KINDS[source.kind]))
        for text in source.descriptions if source.kind is not SourceKind.TEXT else ():
            start = text.locate(0)
            line = f":{start.line}" if start.line > 1 else ""
            say(f"    {ROLES[text.form]} {start.path}{line}" + (f" (author {text.author})" if text.author else ""))
        if source.needs_reader and not source.descriptions and source.path.lower().endswith(".pdf"):
            say("    its captions, and the sentences that cite them, are found when it is read")
        if source.problem:
            say(f"    cannot be processed: {source.problem}")
    for path, reason in inventory.skipped:
        say(f"skipped {path}: {reason}")
    inputs, texts = len(inventory.sources), sum(len(source.descriptions) for source in inventory.sources)
    say(f"{counted(inputs, 'input')}, {counted(texts, 'description')}, {len(inventory.skipped):,} skipped.")
