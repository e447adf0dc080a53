"""Builds a results folder in memory, and reads it as a browser or a spreadsheet would."""

import csv
import io
import json
import posixpath
from urllib.parse import unquote

from markdown_it import MarkdownIt

from figaudit.report import CollectionReport, Context, figure_files
from figaudit.stats import summarise
from figaudit.stats.collection import CollectionStatistics

MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])


def build(*audits, picture=None, notices=(), **context):
    context = Context(**context)
    records = [(audit, json.loads(json.dumps(summarise(audit), allow_nan=False))) for audit in audits]
    report, statistics = CollectionReport(context), CollectionStatistics()
    for record in records:
        report.add(*record)
        statistics.add(*record)
    files = dict(report.files(statistics.summary(), notices))
    for audit, summary in records:
        own = figure_files(audit, summary, picture, context)
        assert not own.keys() & files.keys()
        files |= own
    return files


def write(files, folder):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder


def inlines(page):
    return [token.children for token in MARKDOWN.parse(page.decode()) if token.type == "inline"]


def visible_text(page):
    """One line for each paragraph, heading or table cell."""
    return "\n".join(
        "".join(token.content or " " * token.type.endswith("break") for token in line) for line in inlines(page)
    )


def tables(page):
    """The rows of all tables, as lists of texts."""
    rows, inside = [], False
    for token in MARKDOWN.parse(page.decode()):
        if token.type in ("tr_open", "tr_close") and (inside := token.type == "tr_open"):
            rows.append([])
        elif inside and token.type == "inline":
            rows[-1].append("".join(child.content for child in token.children))
    return rows


def links(files):
    """The files that the pages link to or show."""
    return {
        posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(target.partition("#")[0])))
        for path, page in files.items()
        if path.endswith(".md")
        for line in inlines(page)
        for token in line
        if (target := token.attrs.get("href") or token.attrs.get("src")) and not target.startswith("#")
    }


def records(content):
    return list(csv.DictReader(io.StringIO(content.decode(), newline="")))
