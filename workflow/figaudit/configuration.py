"""Settings from where users put them: a YAML file, the environment and the command line."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from figaudit.decoding import decode_text
from figaudit.errors import InputError, UsageError, did_you_mean
from figaudit.settings import Section, Settings

CACHE_VARIABLE = "FIGAUDIT_CACHE"


def load_settings(file: Path | None, options: Mapping[str, Any]) -> Settings:
    """Options that were given win over the file."""
    stored = _normalised(_read_yaml(file), Settings) if file else {}
    settings_from(stored, str(file))
    given = {name: value for name, value in options.items() if value is not None}
    return settings_from(stored | given, "command line")


def settings_from(values: Mapping[str, Any], origin: str) -> Settings:
    """`origin` names the values' home in a message."""
    environment = {"cache": cache} if (cache := os.environ.get(CACHE_VARIABLE)) else {}
    try:
        return Settings.model_validate(environment | _normalised(values, Settings))
    except ValidationError as error:
        # A bad item also leaves its list too short, which is not worth a second line.
        details = [detail for detail in error.errors() if detail["type"] != "too_short"] or error.errors()
        raise UsageError("\n".join(f"{origin}: {_complaint(detail)}" for detail in details)) from None


def read_named_text(path: Path) -> str:
    """A text file that a setting names; without it the run cannot start."""
    try:
        return decode_text(path.read_bytes())
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}.") from None
    except InputError as error:
        raise UsageError(f"{path}: {error}") from None


def _read_yaml(file: Path) -> dict[str, Any]:
    import yaml

    try:
        values = yaml.safe_load(read_named_text(file)) or {}
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{file}:{mark.line + 1}:{mark.column + 1}" if mark else file
        raise UsageError(f"{where}: this is not valid YAML: {getattr(error, 'problem', error)}.") from None
    if not isinstance(values, dict):
        raise UsageError(f'{file}: a configuration is made of "key: value" lines.')
    return values


def _section(parent: type[Section], name: object) -> type[Section] | None:
    field = parent.model_fields.get(str(name))
    return type(field.default) if field and isinstance(field.default, Section) else None


def _normalised(values: Mapping[str, Any], section: type[Section]) -> dict[str, Any]:
    """Take `fail-on` for `fail_on`, one value for a list of one, and an empty key for its default."""
    result = {}
    for key, value in values.items():
        name = str(key).replace("-", "_")
        field = section.model_fields.get(name)
        if field and value is None:
            continue
        if (inner := _section(section, name)) and isinstance(value, Mapping):
            value = _normalised(value, inner)
        elif field and get_origin(field.annotation) is tuple and isinstance(value, str):
            value = [value]
        result[name] = value
    return result


def _complaint(detail: ErrorDetails) -> str:
    names = [part for part in detail["loc"] if isinstance(part, str)]
    key = ".".join(names)
    if detail["type"] == "extra_forbidden":
        section = _section(Settings, names[0]) or Settings
        return f'"{key}" is not a setting.{did_you_mean(names[-1], section.model_fields)}'
    if key == "version":
        return f"this figaudit reads version 1 of the configuration, not {detail['input']}."
    return f"{key} is {detail['input']!r}. {detail['msg']}."
