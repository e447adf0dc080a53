"""Draw the page and the pictures of each figure of a shard. They wait in the cache for the report."""

import io
import zipfile
from collections.abc import Iterator

from figaudit.cache import Stage
from figaudit.extraction import picture_of
from figaudit.model import Audit, Json, Source
from figaudit.pipeline.jobs.failure import broken
from figaudit.pipeline.jobs.task import Task, picture_bytes
from figaudit.pipeline.plan import Plan
from figaudit.report import Context, figure_files, needs_picture
from figaudit.stats import summarise


def records(task: Task) -> Iterator[Json]:
    for record in task.inputs():
        try:
            yield _drawn(task, record)
        except Exception as error:
            row = broken(record, task.excuse(error))
            yield _drawn(task, row | {"summary": summarise(Audit.from_dict(row["audit"]))})


def files_of(plan: Plan, record: Json) -> Iterator[tuple[str, bytes]]:
    """Should another run have pruned them meanwhile, they are drawn again."""
    if "pages" not in record:
        return
    packed = plan.cache.get(Stage.PAGES, record["pages"]) or _draw(plan, record)
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        yield from ((name, archive.read(name)) for name in archive.namelist())


def context_of(plan: Plan) -> Context:
    settings = plan.settings
    return Context(
        engines=plan.engines,
        missing_engines=plan.missing_engines,
        reader=settings.reader,
        consistent_coverage=settings.consistent_coverage,
        pages=settings.pages,
        templates=settings.templates,
        compare=settings.compare,
        skipped=plan.skipped,
    )


def _drawn(task: Task, record: Json) -> Json:
    key = task.key(record)
    task.cached(key, lambda: _draw(task.plan, record))
    return record | {"pages": key}


def _draw(plan: Plan, record: Json) -> bytes:
    audit, context, picture = Audit.from_dict(record["audit"]), context_of(plan), None
    if needs_picture(audit, context):
        data = picture_bytes(plan, Source.from_dict(record["source"]))
        picture = picture_of(data, audit.figure, plan.settings.limits)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in figure_files(audit, record["summary"], picture, context).items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()
