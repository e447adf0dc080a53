import pytest
from hypothesis import given
from hypothesis import strategies as st

from figaudit.tables import find_tables, to_panels

PIPES = """Before | after.

| Model | dev math | dev code |
|:--|--:|--:|
| [Ada](https://example.org) | **61.9** | 4.5 ± 0.2 |
| `Bo_2`<sup>1</sup> | $-3$ | – |
"""
BARE_PIPES = "> Model | dev math | dev code\n> --- | --- | ---\n> Ada | *61.9* | 4.5\n> Bo\\_2 | -3 |\n"
HTML = """<table><tr><td rowspan="2">Model<td colspan=2>dev</tr><tr><th>math</th><th>code</th></tr>
<tr><td colspan="3">Baselines</td></tr>
<tr><td>Ada</td><td><b>61.9</b></td><td>4.5&nbsp;%</td></tr><tr><td>Bo_2</td><td>&minus;3</td><td></td></tr></table>"""
LATEX = r"""\begin{tabular}{@{}l*{2}{c}@{}}
\toprule
\multirow{2}{*}{Model} & \multicolumn{2}{c}{dev} \\ \cmidrule(lr){2-3}
 & \makecell[c]{math} & \begin{tabular}[c]{@{}c@{}}code\\ \end{tabular} \\
\midrule
\multicolumn{3}{l}{\emph{Baselines}} \\
Ada~\citep[p.~2]{ada} & \cellcolor{red!20}\textbf{61.9} & $4.5_{\pm 0.2}$\% \\[2pt]
% Old & 1 & 2 \\
\rowcolor{gray} Bo\_2 & $-3^{\dagger}$ & -- \\
\bottomrule
\end{tabular}"""


@pytest.mark.parametrize("text", [PIPES, BARE_PIPES, HTML, LATEX], ids=["pipes", "bare pipes", "html", "latex"])
def test_each_syntax_gives_the_same_panel(text):
    (table,) = find_tables(text)
    (panel,) = to_panels(table)
    assert (panel.row_title, panel.rows, panel.columns) == ("Model", ("Ada", "Bo_2"), ("dev math", "dev code"))
    assert [[cell.value for cell in row] for row in panel.cells] == [[61.9, 4.5], [-3, None]]
    entry = table.rows[0][1]
    assert "61.9" in text[entry.start : entry.end]


def test_latex_symbols_and_accents_become_characters():
    (table,) = find_tables(r"\begin{tabular}{ll} & $\alpha$ \\ Caf\'e & $2\times10^{-3}$ \end{tabular}")
    (panel,) = to_panels(table)
    assert (panel.rows, panel.columns, panel.cells[0][0].value) == (("Café",), ("α",), 0.002)


PIECES = ["|", "\n", "---", "1", "a", " ", "&", r"\\", "{", "}", r"\begin{tabular}{l}", r"\end{tabular}", "\\", "%"]
PIECES += ["<table>", "</table>", "<tr>", "<td>", "<td rowspan=2>", r"\multicolumn{0}{c}{}", r"\multirow{2}", ">"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_tables_with_valid_spans(text):
    for table in find_tables(text):
        to_panels(table)
        assert all(0 <= entry.start <= entry.end <= len(text) for row in table.rows for entry in row)
