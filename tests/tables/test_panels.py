from contextlib import suppress
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figaudit.decoding import decode_text
from figaudit.errors import InputError
from figaudit.model import Status
from figaudit.tables import delimited_table, to_grids, to_panels


def panels(*lines):
    return [
        (panel.title, panel.rows, panel.columns, [[cell.value for cell in row] for row in panel.cells])
        for panel in to_panels(delimited_table(decode_text("\n".join(lines).encode())))
    ]


AB, XY = ("A", "B"), ("p", "q")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["m,t,v", "A,p,1", "A,q,2", "B,p,3", "B,q,4"], [(None, AB, XY, [[1, 2], [3, 4]])]),
        (["v,m,t", "9,A,p", "2,A,q", "3,B,p", "4,B,q"], [(None, AB, XY, [[9, 2], [3, 4]])]),
        (["m,t,v", "A,p,1", "A,q,2", "B,p,3"], [(None, AB, XY, [[1, 2], [3, None]])]),
        (["m,t,v", "é,p,1", "e\u0301,q,2", "B,p,3", "B,q,4"], [(None, ("é", "B"), XY, [[1, 2], [3, 4]])]),
        (["Run,,Result", "m,t,v", "A,p,1", "A,q,2", "B,p,3", "B,q,4"], [(None, AB, XY, [[1, 2], [3, 4]])]),
        (["m,k,v", "A,1,5", "A,8,6", "B,1,7", "B,8,9"], [(None, AB, ("1", "8"), [[5, 6], [7, 9]])]),
        (
            ["m,t,acc,f1", "A,p,1,5", "A,q,2,6", "B,p,3,7", "B,q,4,8"],
            [("acc", AB, XY, [[1, 2], [3, 4]]), ("f1", AB, XY, [[5, 6], [7, 8]])],
        ),
        (
            ["m,t,k,v", "A,p,acc,1", "A,q,acc,2", "B,p,acc,3", "A,p,f1,4", "B,q,f1,5"],
            [("acc", AB, XY, [[1, 2], [3, None]]), ("f1", AB, XY, [[4, None], [None, 5]])],
        ),
        (
            ["panel,m,p,q", "old,A,1,2", "old,B,3,4", "new,A,5,6", "new,B,7,8"],
            [("old", AB, XY, [[1, 2], [3, 4]]), ("new", AB, XY, [[5, 6], [7, 8]])],
        ),
        (
            ["split,m,t,v", "dev,A,p,1", "dev,A,q,2", "dev,B,p,3", "test,A,p,4", "test,B,q,5"],
            [("dev", AB, XY, [[1, 2], [3, None]]), ("test", AB, XY, [[4, None], [None, 5]])],
        ),
    ],
)
def test_a_long_table_is_pivoted(lines, expected):
    assert panels(*lines) == expected


@pytest.mark.parametrize(
    ("lines", "rows", "columns", "values"),
    [
        (["year,p", "2020,1", "2021,2"], ("2020", "2021"), ("p",), [[1], [2]]),
        ([",0,1", "0,5,6", "1,7,8"], ("0", "1"), ("0", "1"), [[5, 6], [7, 8]]),
        (["1.5,2", "3,4"], None, None, [[1.5, 2], [3, 4]]),
        (["rank,m,org,p,note", "1,A,Acme,9,fast", "2,B,Acme,8,"], AB, ("p",), [[9], [8]]),
        (["id,org,p", "A,Acme,9", "B,Zed,8"], AB, ("p",), [[9], [8]]),
        (["p,q", "0.5,0.6"], None, XY, [[0.5, 0.6]]),
        (["p,q", "0.5,1", "0.7,2", "0.6,3"], None, XY, [[0.5, 1], [0.7, 2], [0.6, 3]]),
        (["rate,q", "0.1,1", "0.2,2", "0.4,3"], ("0.1", "0.2", "0.4"), ("q",), [[1], [2], [3]]),
        (["m,p,,q", "A,1,±,2", "B,3,±,4"], AB, XY, [[1, 2], [3, 4]]),
        (["m,size,p", "A,7B,1", "A,13B,2", "B,8B,3"], ("A 7B", "A 13B", "B 8B"), ("p",), [[1], [2], [3]]),
        (["m,p,q", "A,0.1,0.2", "A,0.3,0.4"], ("A", "A"), XY, [[0.1, 0.2], [0.3, 0.4]]),
        (["m,p,q", "A,N/A,", "B,2 ± 1,-"], AB, XY, [[None, None], [2, None]]),
        (["m,p", "NA,1", "5-shot,2", "007,3"], ("NA", "5-shot", "007"), ("p",), [[1], [2], [3]]),
        (["m,p", ",(%)", "A,1"], ("A",), ("p (%)",), [[1]]),
        ([",dev,dev", ",p,q", "A,1,2"], ("A",), ("dev p", "dev q"), [[1, 2]]),
        (["split,dev,dev", "task,p,q", "m,,", "A,1,2"], ("A",), ("dev p", "dev q"), [[1, 2]]),
        (["m,p,q", "A,-,-", "B,,", "C,1,2"], ("A", "B", "C"), XY, [[None, None], [None, None], [1, 2]]),
    ],
)
def test_a_wide_table_is_one_panel(lines, rows, columns, values):
    assert panels(*lines) == [(None, rows, columns, values)]


@pytest.mark.parametrize("lines", [["name,city", "Ada,Paris"], ["m,p"], ["m,p", "A,-"], ["d,t", "A,2026-01-05"]])
def test_a_table_without_numbers_has_no_panel(lines):
    assert panels(*lines) == []


def test_a_cell_is_confirmed_by_the_data_and_leads_back_to_its_text():
    text = "m,t,v\nA,p,1\nA,q,2.50\nB,p,3"
    (grid,) = to_grids(delimited_table(text))
    cell, entry = grid.panel.cells[0][1], grid.entries[0][1]
    assert (cell.status, cell.low, cell.high) == (Status.CONFIRMED, 2.495, 2.505)
    assert text[entry.start : entry.end] == "2.50"
    assert (grid.panel.row_title, grid.panel.column_title, grid.panel.value_title) == ("m", "t", "v")


def test_a_zero_that_a_spreadsheet_dropped_does_not_widen_the_interval():
    (panel,) = to_panels(delimited_table("m,score,runs\nA,61.9,3\nB,60,4\nC,58.3,5"))
    assert [(cell.text, cell.low, cell.high) for cell in panel.cells[1]] == [("60", 59.95, 60.05), ("4", 3.5, 4.5)]


@pytest.mark.parametrize(
    ("header", "extras"),
    [
        ("date", ["2026-01-01", "2026-01-01", "2026-02-01", "2026-02-01"]),
        ("run_id", ["a1x9", "b2x8", "c3x7", "d4x6"]),
        ("id", ["17", "4", "29", "8"]),
    ],
)
def test_a_column_of_bookkeeping_is_no_axis(header, extras):
    rows = [f"{extra},{row}" for extra, row in zip(extras, ["A,p,1", "A,q,2", "B,p,3", "B,q,4"], strict=True)]
    assert panels(f"{header},m,t,v", *rows) == [(None, AB, XY, [[1, 2], [3, 4]])]


def test_a_date_is_an_axis_where_nothing_else_tells_rows_apart():
    lines = "m,date,v", "A,2026-01-01,1", "A,2026-02-01,2", "B,2026-01-01,3", "B,2026-02-01,4"
    assert panels(*lines) == [(None, AB, ("2026-01-01", "2026-02-01"), [[1, 2], [3, 4]])]


def test_a_key_that_follows_from_another_is_no_axis():
    rows = [f"{model},{task},1" for model in ("Acme,A", "Acme,B", "Zed,C") for task in XY]
    assert panels("maker,m,t,v", *rows) == [(None, ("A", "B", "C"), XY, [[1, 1]] * 3)]


def test_a_result_that_is_listed_again_goes_to_a_panel_of_its_own():
    assert panels("m,t,v", "A,p,1", "A,q,2", "B,p,3", "B,q,4", "A,p,9") == [
        ("repeat 1", AB, XY, [[1, 2], [3, 4]]),
        ("repeat 2", ("A",), ("p",), [[9]]),
    ]


def test_a_panel_is_not_named_by_a_bare_number():
    rows = [f"{model},{task},{seed},1.5" for model in AB for task in XY for seed in (0, 1)]
    assert [title for title, *_ in panels("m,t,seed,v", *rows)] == ["seed 0", "seed 1"]


@pytest.mark.parametrize("keys", list(permutations(["model", "task", "language"])))
def test_models_are_the_rows_wherever_their_column_stands(keys):
    names = {"model": AB, "task": XY, "language": ("de", "en")}
    rows = [",".join((*labels, "1")) for labels in product(*map(names.get, keys))]
    assert all(down == AB for _, down, _, _ in panels(",".join((*keys, "score")), *rows))


@settings(max_examples=200)
@given(
    st.lists(st.lists(st.sampled_from(["", "A", "B", "id", "-", "0", "1", "0.5"]), min_size=1, max_size=4), max_size=6)
)
def test_any_table_gives_whole_panels_or_a_clear_refusal(rows):
    with suppress(InputError):
        for _, labels, columns, values in panels(*map(",".join, rows)):
            assert len(labels or values) == len(values)
            assert {len(row) for row in values} == {len(columns or values[0])}
