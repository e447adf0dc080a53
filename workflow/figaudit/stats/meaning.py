"""What a panel's words say about its numbers: which way is better, and whether an axis has an order."""

import re
from itertools import pairwise
from typing import NamedTuple

from figaudit.model import Labels, Panel

_SAYS_LOWER = re.compile(r"[↓⬇▼]|\b(?:lower|smaller|less) is better", re.I)
_SAYS_HIGHER = re.compile(r"[↑⬆▲]|\b(?:higher|larger|more) is better", re.I)
_COST = re.compile(
    r"\b(?:(?<!standard )errors?(?! bars)|loss|latency|perplexity|ppl|cost|price|runtime|memory"
    r"|(?<!over )time|duration|(?<!per )seconds"
    r"|wer|cer|fid|r?mse|mae|ece)\b|\bm?s\)",
    re.I,
)
_MERIT = re.compile(r"\b(?:accuracy|score|success|win|f1|speed-?up|throughput|reduction|detection)\b|/\s*m?s\b", re.I)
_AGGREGATE = re.compile(
    r"(?:(?:macro|micro|weighted)\W)?(?:average|avg|mean|overall|total)\W*(?:(?:score|acc\w*)\W*)?", re.I
)
_DESCRIPTOR = re.compile(
    r"#|n|id|rank|year|seed|default|support|version|(?:n[ -]|num )?(?:few)?shots?"
    r"|step|epoch|lr|learning rate|(?:.* )?(?:std|sd|stderr|ci)"
    r"|(?:model |batch |#\s*|num )?(?:size|param(?:eter)?s)(?:\s*[(\[].*)?",
    re.I,
)
_CONTESTANTS = re.compile(r"\b(?:model|method|system|approach|algorithm|llm|agent)(?:e?s)?\b", re.I)
_TESTS = re.compile(r"(?:benchmark|task|data\s?set|metric|eval(?:uation)?)s?", re.I)
_SCORE_OR_SPLIT = re.compile(r"\b(?:acc|em|auc|bleu|precision|recall|value|count|examples|train|dev|val|test)\b", re.I)
_NOMINAL = re.compile(r"\b(?:type|class|label|id|seed|fold|run|client|subject|cluster|task|category)$", re.I)
_UNIT = re.compile(r"[(\[]\s*(m?s|min|h|[kmgt]?b|[km]|\$|usd|\w+/m?s)\s*[)\]]", re.I)

# A bare prefix, as in "task_3" or "P2", names a thing and does not place it on a scale.
_STEP = re.compile(
    r"(?P<before>.*=\s*|(?:layer|step|epoch|round|day|week|year|level|depth|top|fy|[<>≤≥$])[\s_-]*|)"
    r"(?P<number>[-−]?(?:\d{1,3}(?:,\d{3})+|\d*\.?\d+)(?:e[-+]?\d+)?)(?P<multiple>[kmbt]\b)?(?P<after>.*)",
    re.I,
)
_MULTIPLES = {"": 1.0, "k": 1e3, "m": 1e6, "b": 1e9, "t": 1e12}
_PERIOD = re.compile(
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b\W*\d*|[qh][1-4]\W+\d+|\d{4}\W*(?:[qh][1-4]|-\d\d-\d\d)",
    re.I,
)
MIN_STEPS = 3  # two points always lie on a line


class Order(NamedTuple):
    """Positions along an axis: the labels' own numbers if `numeric`, otherwise 0, 1, 2 and so on."""

    positions: list[float]
    numeric: bool


def lower_is_better(*names: str | None) -> bool:
    """The first name that says anything decides, so give the most specific first."""
    for name in filter(None, names):
        words = name.replace("_", " ")
        for pattern, lower in ((_SAYS_LOWER, True), (_SAYS_HIGHER, False), (_MERIT, False), (_COST, True)):
            if pattern.search(words):
                return lower
    return False


def arrows_in(label: str | None) -> str:
    return " ".join(match[0] for says in (_SAYS_LOWER, _SAYS_HIGHER) if (match := says.search(label or "")))


def aggregates(labels: Labels | None) -> list[int]:
    """The positions of labels such as "Average", which sum up the others."""
    return [index for index, label in enumerate(labels or ()) if _AGGREGATE.fullmatch(label or "")]


def descriptors(labels: Labels) -> list[int]:
    """The positions of headers such as "Params (B)", whose numbers describe an entrant and do not score it."""
    return [index for index, label in enumerate(labels) if _DESCRIPTOR.fullmatch((label or "").replace("_", " "))]


def columns_compete(panel: Panel) -> bool:
    """Whether the entrants stand side by side, as when a table has a row for each benchmark."""
    if _CONTESTANTS.search(panel.row_title or ""):
        return False
    if panel.column_title:
        return bool(_CONTESTANTS.search(panel.column_title))
    headers = [(label or "").replace("_", " ") for label in panel.columns or ()]
    measures = any(
        _DESCRIPTOR.fullmatch(header) or any(words.search(header) for words in (_MERIT, _COST, _SCORE_OR_SPLIT))
        for header in headers
    )
    return len(headers) > 1 and not measures and bool(_TESTS.fullmatch(panel.row_title or ""))


def names_kinds(title: str | None) -> bool:
    """Whether numbers under this axis title are names, as in "Type 3"."""
    return bool(_NOMINAL.search(title or "")) and not re.search(r"\b(?:number|per)\b|#", title or "", re.I)


def unit_of(label: str | None) -> str | None:
    match = _UNIT.search(label or "")
    return match[1].lower() if match else None


def order_of(labels: Labels | None, count: int, joined: bool = False) -> Order | None:
    """The order of an axis, if it has one. Points `joined` by a line have one whatever their labels."""
    if count < MIN_STEPS:
        return None
    names = [(label or "").strip() for label in labels or [None] * count]
    if numbers := _monotonic_numbers(names):
        return Order(numbers, numeric=True)
    if joined or all(map(_PERIOD.fullmatch, names)):
        return Order(list(map(float, range(count))), numeric=False)
    return None


def _monotonic_numbers(names: list[str]) -> list[float] | None:
    steps = [match for name in names if (match := _STEP.fullmatch(name))]
    wordings = {"".join(filter(str.isalpha, step["before"] + step["after"])).casefold().rstrip("s") for step in steps}
    if len(steps) < len(names) or len(wordings) > 1:
        return None
    numbers = [
        float(step["number"].replace(",", "").replace("−", "-")) * _MULTIPLES[(step["multiple"] or "").lower()]
        for step in steps
    ]
    monotonic = all(a < b for a, b in pairwise(numbers)) or all(a > b for a, b in pairwise(numbers))
    return numbers if monotonic else None
