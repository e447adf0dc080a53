"""Jinja, sandboxed and strict, with every printed value escaped for Markdown."""

import re
import traceback
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import jinja2
from jinja2.runtime import Context as Scope
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from figaudit.decoding import decode_text
from figaudit.errors import InputError, UsageError
from figaudit.prose import counted, listed
from figaudit.report import wording
from figaudit.report.markup import Link, Picture, Quote, Revision, Table, markdown

SHIPPED = Path(__file__).with_name("templates")
SUFFIX = ".j2"


class TemplateError(UsageError):
    """A template cannot be rendered. The message starts with its name and line."""


def render(template: str, page: str, folder: Path | None, /, **variables: object) -> bytes:
    """`page` is the result's path in the results folder. Templates in `folder` go before the shipped ones."""
    try:
        text = _environment(folder).get_template(template).render(page=page, **variables)
    except Exception as error:
        if not (place := _place_in_template(error)):
            raise
        raise TemplateError(f"{place}: {_cause(error)}") from error
    return (re.sub(r"\n{3,}", "\n\n", text).strip("\n") + "\n").encode()


def users_reports(folder: Path | None) -> list[str]:
    """The templates in `folder` that are reports of their own: neither overrides nor, named `_*`, parts."""
    if folder is None:
        return []
    if not folder.is_dir():
        raise UsageError(f"templates: {folder} is not a folder.")
    names = sorted(path.name for path in folder.glob(f"*{SUFFIX}") if not path.name.startswith("."))
    if not names:
        raise UsageError(f"templates: {folder} holds no template. Name each one NAME.md{SUFFIX}.")
    reports = [name for name in names if not name.startswith("_") and not (SHIPPED / name).exists()]
    taken = {"readme.md.j2", *(path.name for path in SHIPPED.iterdir())}
    for name in reports:
        if not name.endswith(f".md{SUFFIX}"):
            raise TemplateError(f"{name}: reports are Markdown. Name it NAME.md{SUFFIX}, or _NAME{SUFFIX} for a part.")
        if name.lower() in taken:
            raise TemplateError(f"{name}: the results folder keeps that name for another file. Rename the template.")
        taken.add(name.lower())
    return reports


class _Folder(jinja2.BaseLoader):
    """Reads nothing outside its folder, not through a symbolic link either."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        path = (self._folder / template).resolve()
        if not (path.is_relative_to(self._folder) and path.is_file()):
            raise jinja2.TemplateNotFound(template)
        content = path.read_bytes()
        try:
            source = decode_text(content)
        except InputError as error:
            raise TemplateError(f"{template}: {error}") from error
        return source, template, lambda: path.is_file() and path.read_bytes() == content


@lru_cache(maxsize=4)
def _environment(folder: Path | None) -> jinja2.Environment:
    shipped = _Folder(SHIPPED)
    loader = jinja2.ChoiceLoader([_Folder(folder), shipped]) if folder else shipped
    environment = ImmutableSandboxedEnvironment(
        # Under "figaudit/" an override can include or extend the template that it replaces.
        loader=jinja2.ChoiceLoader([loader, jinja2.PrefixLoader({"figaudit": shipped})]),
        undefined=jinja2.StrictUndefined,
        # Autoescaping marks a macro's output as finished. `finalize` finishes the rest, so HTML escaping never runs.
        autoescape=True,
        finalize=_finalize,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"count_of": counted, "percent": wording.percent, "listed": listed}
    environment.filters |= {"amount": wording.amount, "grouped": "{:,}".format}
    environment.globals |= {kind.__name__: kind for kind in (Link, Picture, Quote, Revision, Table)}
    return environment


@jinja2.pass_context
def _finalize(scope: Scope, value: object) -> Markup:
    if isinstance(value, Markup):
        return value
    if value is None:
        raise ValueError("this has no value to print.")
    if callable(value) and not isinstance(value, jinja2.Undefined):
        raise ValueError("this is a function: call it with ( ).")
    return Markup(markdown(value, scope.get("page", "")))


def _place_in_template(error: Exception) -> str | None:
    """Jinja rewrites tracebacks so that a template's frames bear its name and line."""
    if isinstance(error, jinja2.TemplateSyntaxError):
        return f"{error.name}:{error.lineno}"
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(SUFFIX)]
    return f"{frames[-1].filename}:{frames[-1].lineno}" if frames else None


def _cause(error: Exception) -> str:
    if isinstance(error, jinja2.TemplateNotFound):
        return f'there is no template "{error.name}" in the templates folder.'
    return str(error.message if isinstance(error, jinja2.TemplateError) else error)
