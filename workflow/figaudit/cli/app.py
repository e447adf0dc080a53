"""The commands and their options. Each imports its work when it runs, so that `--help` is instant."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option
from typer.core import TyperCommand

from figaudit import __version__
from figaudit.configuration import load_settings
from figaudit.errors import UsageError
from figaudit.settings import Pages

PRUNE_DAYS = 30

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Config = Annotated[Path | None, Option(metavar="FILE", help="YAML settings. Options win over it.")]
CacheFolder = Annotated[
    Path | None, Option(metavar="DIR", help="The cache. Default: $FIGAUDIT_CACHE, or .figaudit-cache.")
]
MinCoverage = Annotated[
    float | None, Option(metavar="SHARE", help="Fail a text of which less than this (0 to 1) could be checked.")
]


class Command(TyperCommand):
    """Typer would show an argument's Python type, so the usage line is written out and the docstring explains it."""

    def collect_usage_pieces(self, ctx: object) -> list[str]:
        return [self.options_metavar or ""]


class FigureFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


class FindingFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


@app.callback(invoke_without_command=True)
def about(version: Annotated[bool, Option("--version", help="Show the version and exit.")] = False) -> None:
    """Read the numbers out of benchmark figures, check what was written about them, and build the report.

    Exit codes: 0 fine; 1 a gate failed; 2 wrong call or configuration; 3 some input could not be processed.
    """
    if version:
        print(f"figaudit {__version__}")
        raise typer.Exit


@app.command(cls=Command, options_metavar="[OPTIONS] PATH... [-- SNAKEMAKE FLAGS]")
def run(
    paths: Annotated[list[str] | None, Argument(hidden=True)] = None,
    config: Config = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Where the report goes. Default: results.")] = None,
    exclude: Annotated[list[str] | None, Option(metavar="GLOB", help="Leave these files out. Repeatable.")] = None,
    fail_on: Annotated[
        list[str] | None, Option(metavar="WHAT", help="Exit 1 on: contradicted, conflict, unreadable. Repeatable.")
    ] = None,
    min_coverage: MinCoverage = None,
    baseline: Annotated[
        Path | None, Option(metavar="FILE", help="An earlier findings.jsonl: fail on new ones only.")
    ] = None,
    corrections: Annotated[Path | None, Option(metavar="FILE", help="A review.csv with values filled in.")] = None,
    templates: Annotated[Path | None, Option(metavar="DIR", help="Your own Jinja templates and reports.")] = None,
    compare: Annotated[Path | None, Option(metavar="DIR", help="Earlier results: show what changed.")] = None,
    pages: Annotated[Pages | None, Option(help="Which figures get a page. Default: all.")] = None,
    cache: CacheFolder = None,
    cores: Annotated[int | None, Option(metavar="N", help="Jobs at a time. Default: one a core.")] = None,
    shards: Annotated[int | None, Option(metavar="N", help="Jobs a stage. Default: by cores and files.")] = None,
    profile: Annotated[str | None, Option(metavar="NAME", help='"slurm", or a Snakemake profile folder.')] = None,
    dry_run: Annotated[bool, Option("--dry-run", "-n", help="List what is paired and skipped, and stop.")] = False,
    verbose: Annotated[bool, Option("--verbose", "-v", help="Show Snakemake's own output.")] = False,
) -> None:
    """Read figures, check their texts, and write the report.

    A PATH is a figure, a text, a document, a sample sheet, a table of results, or a folder of them. x.png is checked
    against x.md; --dry-run shows the pairs.
    """
    from figaudit.cli.run import run_workflow

    paths, flags = _part_flags(paths or [])
    options = {
        "paths": paths or None,
        "snakemake": flags or None,
        "out": out,
        "exclude": exclude,
        "fail_on": fail_on and [gate.strip() for listed in fail_on for gate in listed.split(",")],
        "min_coverage": min_coverage,
        "baseline": baseline,
        "corrections": corrections,
        "templates": templates,
        "compare": compare,
        "pages": pages,
        "cache": cache,
        "cores": cores,
        "shards": shards,
        "profile": profile,
        "dry_run": dry_run or None,
        "verbose": verbose or None,
    }
    raise typer.Exit(run_workflow(load_settings(config, options)))


@app.command(cls=Command, options_metavar="[OPTIONS] FILE")
def extract(
    file: Annotated[Path, Argument(metavar="FILE", hidden=True)],
    form: Annotated[FigureFormat, Option("--format", help="How to print them.")] = FigureFormat.TABLE,
    cache: CacheFolder = None,
    config: Config = None,
) -> None:
    """Print the numbers of one image, PDF or CSV file."""
    from figaudit.cli.extract import print_figures

    print_figures(file, form, load_settings(config, {"cache": cache}))


@app.command(cls=Command, options_metavar="[OPTIONS] [FIGURE] TEXT")
def check(
    files: Annotated[list[Path], Argument(metavar="TEXT", hidden=True)],
    form: Annotated[FindingFormat, Option("--format", help="How to print the findings.")] = FindingFormat.TEXT,
    min_coverage: MinCoverage = None,
    cache: CacheFolder = None,
    config: Config = None,
    verbose: Annotated[bool, Option("--verbose", "-v", help="List every statement with its verdict.")] = False,
) -> None:
    """Check one text against one figure, like a linter.

    FIGURE may be a CSV file of results, and TEXT the CSV file that the figure was drawn from. With no figure, the text
    is checked against its own table.
    """
    from figaudit.cli.check import check_pair

    if len(files) > 2:
        raise UsageError('"figaudit check" takes one figure and one text. "figaudit run" takes many.')
    settings = load_settings(config, {"cache": cache, "min_coverage": min_coverage, "verbose": verbose or None})
    raise typer.Exit(check_pair(files[0] if len(files) == 2 else None, files[-1], form == "json", settings))


@app.command("cache")
def keep_cache(
    prune: Annotated[bool, Option("--prune", help=f"Remove what was not used for {PRUNE_DAYS} days.")] = False,
    older_than: Annotated[float | None, Option(metavar="DAYS", min=0, help="Prune by this age; 0 removes all.")] = None,
    max_mb: Annotated[float | None, Option(metavar="MB", min=0, help="Prune down to this size.")] = None,
    cache: CacheFolder = None,
    config: Config = None,
) -> None:
    """Show the size of the cache, or prune it."""
    from figaudit.cli.cache import show_cache

    days = PRUNE_DAYS if prune and older_than is None and max_mb is None else older_than
    show_cache(load_settings(config, {"cache": cache}).cache, days, max_mb)


def _part_flags(words: list[str]) -> tuple[list[str], list[str]]:
    """The paths, and Snakemake's flags. Typer drops the "--" between them."""
    passed = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    flags = passed if passed and passed[0].startswith("-") else []
    return words[: len(words) - len(flags)], flags
