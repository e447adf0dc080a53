from hypothesis import given
from hypothesis import strategies as st

from figaudit import Figure, Verdict, check
from figaudit.claims.vocabulary import PHRASES

ROWS, COLUMNS = ["Ada-7B", "Bolt", "Cy 2", "Dune"], ["Maths", "Code", "Law"]
TENTHS = st.integers(-300, 999).map(lambda tenths: tenths / 10)
MATRICES = st.lists(st.lists(TENTHS, min_size=3, max_size=3), min_size=4, max_size=4)
WORDS = [
    *sorted(" ".join(phrase) for phrase in PHRASES)[::5],
    *[*ROWS, *COLUMNS, *"(),:;.\n|→-%", "2", "0.5", "2020"] * 30,
]


def figure_of(values, rows=ROWS, columns=COLUMNS):
    return Figure.from_dict({"panels": [{"value_title": "Score", "rows": rows, "columns": columns, "values": values}]})


def true_claims(values, r, other, c):
    row, rival, column, value = ROWS[r], ROWS[other], COLUMNS[c], values[r][c]
    scores = [line[c] for line in values]
    yield f"{row} scores {value:.1f} on {column}."
    yield f"On {column}, {row} gets about {value:.0f}."
    yield f"{ROWS[scores.index(max(scores))]} is the best model on {column} ({max(scores):.1f})."
    yield f"The lowest value is {min(map(min, values)):.1f}."
    yield f"{row} averages {sum(values[r]) / 3:.1f}."
    yield f"Scores on {column} range from {min(scores):.1f} to {max(scores):.1f}."
    yield f"No model exceeds {max(scores):.1f} on {column}."
    yield f"{sum(cell > value for line in values for cell in line)} cells are above {value:.1f}."
    yield f"- {row}: [{', '.join(f'{cell:.1f}' for cell in values[r])}]"
    if value > scores[other]:
        yield f"{row} beats {rival} on {column} by {value - scores[other]:.1f} points."


@given(MATRICES, st.integers(0, 3), st.integers(0, 3), st.integers(0, 2))
def test_a_true_claim_is_never_contradicted(values, row, other, column):
    findings = check(figure_of(values), "\n\n".join(true_claims(values, row, other, column)))
    assert [finding.quote for finding in findings if finding.verdict is Verdict.CONTRADICTED] == []
    assert findings[0].verdict is Verdict.SUPPORTED


@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=60).map(" ".join), MATRICES)
def test_any_text_gives_findings_with_valid_spans(text, values):
    square = figure_of(values[:3], rows=COLUMNS)
    for figure in (figure_of(values), square, None):
        for finding in check(figure, text):
            assert 0 <= finding.start < finding.end <= len(text)
            assert finding.quote == text[finding.start : finding.end]
            assert finding.reason.endswith(".")
