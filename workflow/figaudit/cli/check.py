"""`figaudit check`."""

import json
from pathlib import Path

from figaudit.cli.console import say, show_alerts, tell_github, verdict_counts
from figaudit.cli.extract import read_figures, require_file
from figaudit.errors import ExitCode, InputError, UsageError
from figaudit.gate.alerts import exit_code
from figaudit.gate.decision import Gatekeeper
from figaudit.model import Audit, Basis, Check, Description, Figure, Form, SourceKind, Verdict
from figaudit.pipeline.checking import check_description
from figaudit.pipeline.single import is_table, text_in
from figaudit.settings import Gate, Settings


def check_pair(figure_path: Path | None, text_path: Path, as_json: bool, settings: Settings) -> ExitCode:
    require_file(text_path)
    form = Form.DATA if is_table(text_path) else Form.DESCRIPTION
    description = Description(str(text_path), text_in(text_path, settings.limits), form)
    figure = _only_figure(figure_path, settings) if figure_path else None
    kind = SourceKind.TEXT if figure_path is None else SourceKind.TABLE if is_table(figure_path) else SourceKind.PICTURE
    basis = Basis.of(kind)
    check = check_description(figure, description, basis, settings.consistent_coverage)

    name = str(figure_path or text_path)
    gatekeeper = Gatekeeper(settings.model_copy(update={"fail_on": (*settings.fail_on, Gate.CONTRADICTED)}))
    gatekeeper.add(Audit(name, kind, name, "", figure, (check,)))
    decision = gatekeeper.decision()
    if as_json:
        print(json.dumps([finding.to_dict() for finding in check.findings], indent=2))
        return exit_code(decision.alerts)
    if settings.verbose:
        _list_others(check)
    show_alerts(decision.alerts, Path.cwd())
    against = "its own table or list only" if basis is Basis.ITSELF else "the " + basis
    summary = f"Statements: {verdict_counts(decision.counts)}. {check.coverage:.0%} decided, against {against}."
    tell_github(summary, decision.alerts, Path.cwd(), Path.cwd())
    say(summary)
    return exit_code(decision.alerts)


def _only_figure(path: Path, settings: Settings) -> Figure:
    figures = read_figures(path, settings)
    if not figures:
        raise InputError(f"{path}: no chart was read in it, so there is nothing to check the text against.")
    if len(figures) > 1:
        raise UsageError(f'{path} holds {len(figures)} figures. "figaudit run" checks a document with its own text.')
    return figures[0]


def _list_others(check: Check) -> None:
    for finding in check.findings:
        if finding.verdict is not Verdict.CONTRADICTED:
            place = f"{check.description.path}:{finding.line}:{finding.column}"
            say(f'{place}: {finding.verdict}: "{finding.quote}": {finding.reason}')
