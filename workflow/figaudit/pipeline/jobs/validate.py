"""Pair a shard's figures with their texts, apply corrections, and check each text."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from figaudit.cache import key_of
from figaudit.corrections import Correction, correct
from figaudit.errors import FigauditError, InputError
from figaudit.model import Audit, Basis, Check, Description, Json, Reading, Source, SourceKind
from figaudit.pipeline.jobs.failure import failed
from figaudit.pipeline.jobs.task import Task
from figaudit.pipeline.readings import reading_in
from figaudit.sources import message, pair, table_figure


def records(task: Task) -> Iterator[Json]:
    entries = {entry["digest"]: entry for entry in task.inputs()}
    for record in task.shard():
        source = Source.from_dict(record["source"])
        corrections = [Correction(*fields) for fields in record["corrections"]]
        for audit in _audits(task, source, entries, corrections):
            yield {"source": replace(source, descriptions=()).to_dict(), "audit": audit.to_dict()}


def _audits(task: Task, source: Source, entries: Mapping[str, Json], corrections: Sequence[Correction]) -> list[Audit]:
    whole = Audit(source.id, source.kind, source.path, source.digest)
    if source.problem:
        return [failed(whole, source.descriptions, source.problem)]
    try:
        pairs = pair(source, _reading(task, source, entries))
        drafts = [replace(whole, id=one.id, figure=one.figure, warnings=tuple(one.warnings)) for one in pairs]
        audits = correct(drafts, corrections)
        return [_checked(task, audit, one.descriptions) for audit, one in zip(audits, pairs, strict=True)]
    except InputError as error:
        return [failed(whole, source.descriptions, message(source.id, error))]
    except Exception as error:
        return [failed(whole, source.descriptions, f"{source.id}: {task.excuse(error)}")]


def _reading(task: Task, source: Source, entries: Mapping[str, Json]) -> Reading:
    if source.kind is SourceKind.PICTURE:
        return reading_in(entries[source.digest])
    if source.kind is SourceKind.TEXT:
        return Reading()
    try:
        return Reading((table_figure(task.plan.base, source, task.plan.settings.limits),))
    except OSError as error:
        raise FigauditError(f"{error.strerror}.") from None


def _checked(task: Task, audit: Audit, descriptions: Sequence[Description]) -> Audit:
    figure = audit.figure
    basis = Basis.of(audit.kind) if figure else Basis.ITSELF
    numbers = key_of(figure and figure.to_dict())

    def check(description: Description) -> Check:
        def compute() -> bytes:
            from figaudit.pipeline.checking import check_description  # not needed where every check is cached

            result = check_description(figure, description, basis, task.plan.settings.consistent_coverage)
            return json.dumps(result.to_dict() | {"description": None}).encode()

        stored = task.cached(task.key(numbers, basis, description.form, description.text), compute)
        return Check.from_dict(json.loads(stored) | {"description": description.to_dict()})

    return replace(audit, checks=tuple(map(check, descriptions)))
