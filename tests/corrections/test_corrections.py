import pytest

from figaudit.corrections import assign, correct, read_corrections
from figaudit.errors import UsageError
from figaudit.model import Audit, Figure, Source, SourceKind, Status

HEADER = "figure,panel,row,column,value,digest,version\n"
PANEL = {"rows": ["Alder", "Birch"], "columns": ["Maths", "Code"], "values": [[0.61, 0.42], [0.55, 0.48]]}
ID = "-résumé.pdf#p1"


@pytest.fixture
def corrected(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def apply(text, encoding="utf-8"):
        (tmp_path / "fixes.csv").write_bytes(text.encode(encoding))
        source = Source("-résumé.pdf", SourceKind.PICTURE, "-résumé.pdf", "abc123")
        audit = Audit(ID, source.kind, source.path, source.digest, Figure.from_dict({"panels": [PANEL]}))
        corrections = read_corrections((tmp_path / "fixes.csv").relative_to(tmp_path))
        return correct([audit], assign(corrections, [source])[source.id])[0]

    return apply


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f"{HEADER}'{ID},0,1,0,-0.50,abc123,1\n{ID},0,0,0,,abc123,1\n", "utf-8"),
        (f"{HEADER.replace(',', ';').upper()}{ID};0;1;0;-0,5;ABC123;1\r\n;;;;;;\r\n", "utf-8-sig"),
        (f'My fixes\n\n{HEADER}{ID},0.0,1.0,0.0,"-0,50",abc123,1.0', "cp1252"),
        (f"figure\trow\tcolumn\tvalue\n{ID}\tbirch\tMaths\t−0.5\n", "utf-16"),
    ],
    ids=["as written", "spreadsheet", "title and floats", "by label"],
)
def test_a_cell_is_corrected_to_the_precision_of_its_panel(corrected, text, encoding):
    audit = corrected(text, encoding)
    cell = audit.figure[0, 1, 0]
    assert (cell.value, cell.low, cell.high, cell.status, cell.corrected) == (-0.5, -0.505, -0.495, "confirmed", True)
    assert audit.corrections == ("Row Birch, column Maths is corrected from 0.55 to -0.50.",)


def test_labels_and_blanks_are_corrected_too(corrected):
    audit = corrected(f"{HEADER}{ID},0,Alder,,Aspen\n{ID},0,,1,Coding\n{ID},0,Alder,Code,blank\n")
    (panel,) = audit.figure.panels
    assert (panel.rows, panel.columns) == (("Aspen", "Birch"), ("Maths", "Coding"))
    assert panel.cells[0][1].status is Status.BLANK


def test_a_correction_to_an_earlier_figure_is_flagged_and_not_applied(corrected):
    audit = corrected(f"{HEADER}{ID},0,0,0,0.99,fff,1\n{ID},0,7,7,0.99,fff,1\n")
    assert audit.figure[0, 0, 0].value == 0.61
    assert ["the figure has changed" in warning for warning in audit.warnings] == [True, True]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("-resumé.pdf,0,0,0,1", 'no figure is called "-resumé.pdf". Did you mean "-résumé.pdf"'),
        ("-résumé.pdf#p2,0,0,0,1", f'Did you mean "{ID}"'),
        (f"{ID},0,2,0,1", "rows are 0 to 1"),
        (f"{ID},1,0,0,1", "panels are 0 to 0"),
        (f"{ID},0,-1,0,1", "names no cell"),
        (f"{ID},0,0,Math,1", 'Did you mean "Maths"'),
        (f"{ID},0,,,1", "names no cell"),
        (f"{ID},0,0,0,high", "not a number"),
        (f"{ID},0,0,0,1-May", "not a number"),
        (f"{ID},0,0,0,01.05.2026", "not a number"),
        (f"{ID},0,0,0,0,5,abc123,1", "too many fields"),
        (f"{ID},0,0,0,1,abc123,2", "reads version 1"),
    ],
)
def test_a_bad_row_is_an_error_with_its_line(corrected, row, cause):
    with pytest.raises(UsageError, match=f"^fixes.csv:3: .*{cause}"):
        corrected(f"{HEADER}\n{row}\n")
