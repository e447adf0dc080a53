"""Whether lower is better, as far as a figure's titles and labels, or the text about it, tell."""

import re
from enum import Enum, auto
from typing import NamedTuple

COSTS = re.compile(
    r"\b(?:loss|errors?|latency|perplexity|ppl|ms|time|runtime|cost|rank|[rn]?mse|mae|s?mape|mase|nll|brier|[wc]er|fid|ece|regret"
    r"|degradation|asr|distance|memory|seconds|forgetting|toxicity|hallucination|pm ?2\.5|pm ?10|pollution"
    r"|emissions?|mortality|deaths|unemployment|defects?|churn|delays?|waits?|waiting"
    r"|failure rates?|lower is better)\b|↓",
    re.IGNORECASE,
)
_PLAIN_COSTS = re.compile(r"attack|latency|perplexity|\bloss\b|error rate|run ?time|\br?mse\b|\bmae\b")
MERITS = re.compile(
    r"\b(?:accuracy|acc|scores?|win|f1|auc|success|asr|speedup|throughput|bleu|recall|precision|higher is better)\b|↑",
    re.IGNORECASE,
)


class Evidence(Enum):
    PLAIN = auto()  # a title or label says which
    HINTED = auto()  # the text speaks of accuracy or the like
    MIXED = auto()  # something says each
    NONE = auto()


class Polarity(NamedTuple):
    is_a_cost: bool
    evidence: Evidence


def by_titles(labels: str, titles: str, has_a_value_title: bool) -> Polarity | None:
    labels = labels.replace("_", " ")
    if ("↓" in labels) != ("↑" in labels):
        return Polarity("↓" in labels, Evidence.PLAIN)
    if has_a_value_title and COSTS.search(labels) and not COSTS.search(titles):
        return Polarity(True, Evidence.MIXED)  # a method may be named like a metric
    for words in (labels, titles):
        cost, merit = COSTS.search(words), MERITS.search(words)
        if cost or merit:
            return Polarity(not merit, Evidence.MIXED if cost and merit else Evidence.PLAIN)
    return None


def by_text(text: str) -> Polarity:
    if "lower is better" in text:
        return Polarity(True, Evidence.PLAIN)
    if _PLAIN_COSTS.search(text):
        return Polarity(False, Evidence.MIXED)
    return Polarity(False, Evidence.HINTED if MERITS.search(text) else Evidence.NONE)
