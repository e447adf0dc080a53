import pytest

from figaudit.model import Place

MAIN = r"""\documentclass{article}
\graphicspath{{figs/}}
\newcommand{\best}{61.9}
\newcommand{\model}[2][Ada]{\textsc{#1}-#2\xspace}
\def\figref#1{Figure~\ref{#1}}
\begin{document}
\input{sections/results}
\end{document}
"""
RESULTS = r"""\section{Results}
We trained for 3 days. % Figure~\ref{fig:acc} shows 12.
\begin{figure}[t]
  \centering
  % \includegraphics{old}
  \includegraphics[width=0.5\linewidth]{acc}
  \caption[Short]{Accuracy (\%) of \model{7B}.\label{fig:acc}}
\end{figure}
As \figref{fig:acc} shows, it reaches
% an aside
$\best\%$~\cite{ada}. \autoref{tab:time} has \model[Bo]{1B} at 9~hours.

Nothing here is about a figure.
\begin{table}
  \caption{Time.}\label{tab:time}
  \begin{tabular}{lr} Model & hours \\ \hline \model{7B} & \best \\ Bo & 9 \end{tabular}
\end{table}
"""


def figure(name, caption="Caption."):
    return rf"\begin{{figure}}\includegraphics{{{name}.png}}\caption{{{caption}}}\label{{{name}}}\end{{figure}}"


def test_a_paper_is_followed_through_its_inputs_and_macros(found):
    inventory = found("figs/acc.pdf", {"main.tex": MAIN, "sections/results.tex": RESULTS})
    picture, table = inventory.sources
    (excerpt,) = picture.descriptions
    assert (picture.id, inventory.skipped) == ("figs/acc.pdf", ())
    assert excerpt.text == "Accuracy (%) of Ada-7B.\n\nAs Figure 1 shows, it reaches\n61.9%."
    assert excerpt.locate(excerpt.text.index("61.9")) == Place("sections/results.tex", 11, 2)
    assert (table.id, table.figure.panels[0].rows) == ("sections/results.tex#table-1", ("Ada-7B", "Bo"))
    assert table.descriptions[0].text == "Time.\n\nTable 1 has Bo-1B at 9 hours."


@pytest.mark.parametrize(
    ("words", "cited"),
    [
        (r"See Fig.~\ref{b}.", "b"),
        (r"See \cref{a,c}.", "ac"),
        (r"See Figures~\ref{a} and~\ref{b}.", "ab"),
        (r"See Figs.~\ref{a}--\ref{c}.", "abc"),
        (r"Siehe Abbildung~\ref{c}.", "c"),
        (r"See Section~\ref{sec}.", ""),
        (r"\iffalse See \cref{a}. \fi", ""),
        ("\\begin{comment}\nSee \\cref{a}.\n\\end{comment}", ""),
    ],
)
def test_a_reference_ties_its_sentence_to_the_figures_it_names(texts, words, cited):
    found = texts("a.png", "b.png", "c.png", {"p.tex": "\n\n".join([*map(figure, "abc"), words])})
    assert "".join(name[0] for name, (text,) in found.items() if text != "Caption.") == cited


def test_numbers_come_from_every_kind_of_macro_and_not_from_formulas(texts):
    macros = r"\edef\best{61.9} \NewDocumentCommand{\pct}{m}{#1\%}"
    words = r"\cref{a} has \pct{\best}. \begin{equation} x = 5 \end{equation}"
    found = texts("a.png", {"p.tex": "\n\n".join([macros, figure("a"), words])})
    assert found == {"a.png": ["Caption.\n\nFigure 1 has 61.9%."]}


def test_captions_outside_floats_and_in_boxes_count_too(texts):
    paper = r"""\begin{center}\includegraphics{a}\captionof{figure}{Loose.}\end{center}
    \begin{figure}\subcaptionbox{Old.}{\includegraphics{b}}\subcaptionbox{New.\label{new}}[3cm]{\includegraphics{c}}
    \caption{Both.}\end{figure} Figure~\ref{new} has 8."""
    found = texts("a.png", "b.png", "c.png", {"p.tex": paper})
    assert found == {"a.png": ["Loose."], "b.png": ["Old."], "c.png": ["New.\n\nFigure 2b has 8."]}


def test_a_subfigure_gets_only_what_is_said_of_it(texts):
    paper = r"""\begin{figure*}
      \begin{subfigure}{.5\textwidth}\includegraphics{a}\caption{Old.}\label{old}\end{subfigure}
      \subfloat[New.]{\includegraphics{b}\label{new}}
      \caption{Both reach 9.}\label{both}
    \end{figure*}
    Figure~\ref{both} has 7. Figure~\ref{new} has 8."""
    assert texts("a.png", "b.png", {"p.tex": paper}) == {"a.png": ["Old."], "b.png": ["New.\n\nFigure 1b has 8."]}


def test_two_captions_in_one_float_are_two_figures(texts):
    paper = r"\begin{figure}\includegraphics{a}\caption{One.}\includegraphics{b}\caption{Two.}\label{b}\end{figure}"
    assert texts("a.png", "b.png", {"p.tex": paper + r" See \cref{b}."})["b.png"] == ["Two.\n\nSee Figure 2."]


def test_an_ignore_comment_is_handed_on_as_markdown_writes_it(texts):
    found = texts("a.png", {"p.tex": figure("a") + "\n\n\\cref{a} has 9. % figaudit: ignore\n"})
    assert found["a.png"] == ["Caption.\n\nFigure 1 has 9. <!-- figaudit: ignore -->"]


def test_a_section_given_alone_finds_its_pictures_from_the_main_files_folder(texts):
    files = {"main.tex": MAIN, "sections/r.tex": figure("figs/a")}
    assert texts("figs/a.png", ".git/HEAD", files, paths=["sections/r.tex"]) == {"__/figs/a.png": ["Caption."]}


def test_a_figure_that_cannot_be_read_is_listed(found):
    drawn = r"\begin{figure}\begin{tikzpicture}\end{tikzpicture}\caption{Drawn.}\end{figure}"
    skipped = dict(found("a.eps", {"p.tex": drawn + "\n\\includegraphics{a}"}).skipped)
    assert "drawn by TeX" in skipped["p.tex:1"]
    assert "a.eps is not of a kind that is read" in skipped["p.tex:2"]


DOUBLING = "".join(rf"\def\{'x' * (n + 1)}{{{(chr(92) + 'x' * n) * 9}}}" for n in range(1, 12))


@pytest.mark.parametrize(
    ("paper", "problem"),
    [
        (r"\input{p}", "limits.nesting"),
        (r"\def\a{\a}\a", "limits.nesting"),
        (r"\def\x{}" + DOUBLING + "\\" + "x" * 12, "limits.text_characters"),
        ("\n\\input{../secret}", "p.tex:2: ../secret.tex lies outside"),
        (r"\input{gone}", "p.tex:1: gone.tex does not exist"),
    ],
    ids=["input loop", "macro loop", "macro growth", "outside", "missing"],
)
def test_a_paper_cannot_loop_or_leave_its_folder(found, paper, problem):
    (source,) = found("../secret.tex", {"p.tex": paper}, limits={"text_characters": 10_000}).sources
    assert problem in source.problem


def test_words_next_to_a_float_are_not_about_it(texts):
    paper = "The figure below has 7.\n\n" + figure("a") + "\n\nAda has 9."
    assert texts("a.png", {"p.tex": paper}) == {"a.png": ["Caption."]}


def test_a_table_with_icons_is_a_table(texts):
    paper = (
        r"\begin{table}\caption{T.}\begin{tabular}{ll} & x \\ \includegraphics{logo} Ada & 1\end{tabular}\end{table}"
    )
    assert texts({"p.tex": paper}) == {"p.tex#table-1": ["T."]}


def test_a_missing_picture_names_the_file_that_paths_start_from_and_a_placeholder_is_no_fault(found):
    main = r"\documentclass{article}\begin{document}\input{parts/a}\end{document}"
    inventory = found({"p.tex": main, "parts/a.tex": figure("gone") + figure("example-image-a")})
    assert [source.problem for source in inventory.sources] == [
        "parts/a.tex:1: gone.png does not exist. Paths are relative to p.tex."
    ]
    assert "placeholder" in inventory.skipped[0].reason


def test_a_package_of_the_authors_gives_its_shorthands_and_none_of_its_layout(texts):
    style = "\\newcommand{\\best}{61.9} % rerun\n\\def\\small{\\@setfontsize\\small{9}}\n\\def\\section#1{9}\n"
    paper = r"\usepackage[final]{graphicx,own}" + figure("a") + r"\section{A} \ref{a} has {\small\best}."
    assert texts("a.png", {"own.sty": style, "p.tex": paper}) == {"a.png": ["Caption.\n\nFigure 1 has 61.9."]}
