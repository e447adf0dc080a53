import pytest

from figaudit.errors import InputError
from figaudit.tables import delimited_table, read_records, to_panels

CLEAN = "model,math,code\nAda,61.9,4.5\nBo,70.25,-3\n"


def numbers(text):
    (panel,) = to_panels(delimited_table(text))
    return panel.rows, panel.columns, [[cell.value for cell in row] for row in panel.cells]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Results of May\n\n" + CLEAN,
        "Results of May,,\nExported,2026-05-01,\n,,\n" + CLEAN,
        "# seed 1\n" + CLEAN + "# end\n",
        CLEAN.replace("\n", ",\n\n"),
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("code\n", "code\n,-,-\n"),
        CLEAN + "Total,132.15,1.5\n",
        CLEAN.replace("61.9", "６１．９"),
        "math,code,model\n61.9,4.5,Ada\n70.25,-3,Bo\n",
        CLEAN.replace(",", " , ").replace("-", "−"),
        '"model","math","code"\n"Ada","61,9","4,5"\n"Bo","70,25","-3"',
        '"math","code"\n"Ada",61.9,4.5\n"Bo",70.25,-3\n',
        ",model,math,code\n0,Ada,61.9,4.5\n1,Bo,70.25,-3\n",
        ",,,\n,model,math,code\n,Ada,61.9,4.5\n,Bo,70.25,-3\n",
        "model,math,code\nAda,61.9,4.5\nmodel,math,code\nBo,70.25,-3\n",
    ],
)
def test_a_results_file_gives_the_same_numbers_however_it_was_saved(text):
    assert numbers(text) == (("Ada", "Bo"), ("math", "code"), [[61.9, 4.5], [70.25, -3]])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('m,n\nA,"1,234"', 1234),
        ("m;n\nA;1,234", 1.234),
        ("m;n\nA;1 234,5", 1234.5),
        ("m;n;o\nA;1.234;0,5", 1234),
        ("m;n;o\nA;1,234;0.5", 1234),
    ],
)
def test_the_rest_of_the_file_settles_what_a_separator_means(text, expected):
    assert numbers(text)[2][0][0] == expected


def test_an_accountants_negative_number_is_never_taken_for_a_positive_one():
    assert numbers("m,a,b,c\nA,1.5-,(2.5),3.5 (0.2)")[2] == [[-1.5, None, 3.5]]


def test_a_record_knows_its_line_and_each_field_its_span():
    text = 'Title\n\nfigure,text\na.png,"one\n""two"""\n\nb.png\n'
    records = read_records(text)
    assert (records.title, records.header.line, records.header.fields) == ("Title", 3, ("figure", "text"))
    assert [(row.line, row.fields) for row in records.rows] == [(4, ("a.png", 'one\n"two"')), (7, ("b.png", ""))]
    entry = records.rows[0].entries[1]
    assert text[entry.start : entry.end] == 'one\n""two""'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "empty"),
        (CLEAN + "Cy,1,5,2\n", "Line 4: this row has 4 fields, but the header has 3"),
        (CLEAN + '"Cy,1', "Line 4: a quote opens here"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        delimited_table(text)
