"""The commands and their options. Each imports its work when it runs, so that `--help` is instant."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from figaudit import __version__
from figaudit.configuration import load_settings
from figaudit.errors import UsageError
from figaudit.settings import Pages

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Config = Annotated[Path | None, Option(metavar="FILE", help="YAML settings. Options win over it.")]
CacheFolder = Annotated[Path | None, Option(metavar="DIR", help="Default: $FIGAUDIT_CACHE, or .figaudit-cache.")]
MinCoverage = Annotated[
    float | None, Option(metavar="SHARE", help="Fail a text of which less than this (0 to 1) could be checked.")
]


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


@app.command()
def run(
    paths: Annotated[list[str] | None, Argument(metavar="PATH", help="Figures, texts, documents, folders.")] = None,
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
    cores: Annotated[int | None, Option(metavar="N", help="Default: all.")] = None,
    shards: Annotated[int | None, Option(metavar="N", help="Jobs a stage. Default: by cores and files.")] = None,
    profile: Annotated[str | None, Option(metavar="NAME", help='"slurm", or a Snakemake profile folder.')] = None,
    dry_run: Annotated[bool, Option("--dry-run", "-n", help="List what is paired and skipped, and stop.")] = False,
    verbose: Annotated[bool, Option("--verbose", "-v", help="Show Snakemake's own output.")] = False,
) -> None:
    """Read, check, summarise and report. Flags after -- go to Snakemake."""
    from figaudit.cli.run import run_workflow

    words = paths or []
    passed = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    flags = passed if passed and passed[0].startswith("-") else []
    options = {
        "paths": words[: len(words) - len(flags)] or None,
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


@app.command()
def extract(
    file: Annotated[Path, Argument(help="An image or a PDF.")],
    form: Annotated[FigureFormat, Option("--format")] = FigureFormat.TABLE,
    cache: CacheFolder = None,
    config: Config = None,
) -> None:
    """Print the numbers of one file."""
    from figaudit.cli.extract import print_figures

    print_figures(file, form, load_settings(config, {"cache": cache}))


@app.command()
def check(
    files: Annotated[list[Path], Argument(metavar="[FIGURE] TEXT", help="FIGURE may be a CSV, and so may TEXT.")],
    form: Annotated[FindingFormat, Option("--format")] = FindingFormat.TEXT,
    min_coverage: MinCoverage = None,
    cache: CacheFolder = None,
    config: Config = None,
    verbose: Annotated[bool, Option("--verbose", "-v", help="List every statement with its verdict.")] = False,
) -> None:
    """Check one text against one figure, like a linter. With no figure, check it against its own table."""
    from figaudit.cli.check import check_pair

    if len(files) > 2:
        raise UsageError('"figaudit check" takes one figure and one text. "figaudit run" takes many.')
    settings = load_settings(config, {"cache": cache, "min_coverage": min_coverage, "verbose": verbose or None})
    raise typer.Exit(check_pair(files[0] if len(files) == 2 else None, files[-1], form == "json", settings))


@app.command("cache")
def keep_cache(
    prune: Annotated[bool, Option("--prune", help="Remove what was not used for 30 days.")] = False,
    older_than: Annotated[float | None, Option(metavar="DAYS", min=0, help="Prune by this age; 0 removes all.")] = None,
    max_mb: Annotated[float | None, Option(metavar="MB", min=0, help="Prune down to this size.")] = None,
    cache: CacheFolder = None,
    config: Config = None,
) -> None:
    """Show the size of the cache, or prune it."""
    from figaudit.cli.cache import show_cache

    days = 30 if prune and older_than is None and max_mb is None else older_than
    show_cache(load_settings(config, {"cache": cache}).cache, days, max_mb)
