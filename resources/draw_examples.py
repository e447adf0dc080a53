"""Draw the example figures: `python resources/draw_examples.py`.

The three heatmaps are redrawn from the numbers of other people's figures. The bar chart and the paper are made up.
"""

import textwrap
from collections.abc import Sequence
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

EXAMPLES = Path(__file__).parent / "examples"


def square(labels: Sequence[str], values: Sequence[Sequence[float]]) -> pd.DataFrame:
    return pd.DataFrame(values, index=labels, columns=labels)


def transfer() -> Figure:
    models = ["GPT-4", "Claude 2", "Mistral 7B", "Vicuna"]
    values = [[0, 61.9, 49.7, 48.3], [64.1, 0, 47.2, 46.1], [54.2, 50.3, 0, 45.7], [52.7, 48.6, 46.5, 0]]
    figure, axes = plt.subplots(figsize=(6, 4.2), layout="constrained")
    bar = {"label": "Transferability (%)"}
    sns.heatmap(square(models, values), annot=True, fmt=".1f", cmap="YlOrRd", cbar_kws=bar, ax=axes)
    axes.set(title="Prompt Transferability Matrix", xlabel="Target model", ylabel="Source model")
    axes.tick_params(axis="y", rotation=0)
    return figure


def coverage() -> Figure:
    models = ["GPT-o3-mini", "Gemini-2.0", "QwQ-32B", "DeepSeek-R1-70B"]
    panels = {
        "(a) RSPC": [[1, 0.5, 0.4, 0.22], [0.91, 1, 0.6, 0.4], [0.86, 0.7, 1, 0.44], [0.87, 0.87, 0.81, 1]],
        "(b) KAAR": [[1, 0.55, 0.54, 0.34], [0.89, 1, 0.72, 0.48], [0.88, 0.74, 1, 0.53], [0.92, 0.82, 0.88, 1]],
    }
    figure, both = plt.subplots(1, 2, figsize=(10.5, 4.4), layout="constrained")
    for axes, (title, values) in zip(both, panels.items(), strict=True):
        sns.heatmap(square(models, values), annot=True, fmt=".2f", cmap="Reds", vmin=0, vmax=1, cbar=False, ax=axes)
        axes.set_title(title)
        axes.set_xticklabels(models, rotation=30, ha="right", rotation_mode="anchor")
        axes.tick_params(axis="y", rotation=0)
    figure.colorbar(both[0].collections[0], ax=both, label="Coverage", ticks=[0, 0.5, 1])
    return figure


def generalization() -> Figure:
    runs = [  # the first length of each type, and its accuracies from there on
        (0, [37, 31, 22, 12, 6, 3, 1, 2, 1, 1]),
        (1, [49, 66, 67, 45, 62, 41, 44, 48, 37, 45]),
        (0, [13, 42, 22, 9, 10, 5, 3, 3, 3, 3, 0, 1, 1, 1, 1, 1, 1, 0, 1, 1]),
        (1, [62, 65, 45, 26, 24, 19, 14, 17, 13, 9, 9]),
        (7, [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 4]),
        (0, [22, 59, 35, 24, 15, 20, 17, 5, 8, 15, 8, 14, 6, 6, 11, 8, 5, 7, 2]),
        (0, [39, 36, 26, 26, 17, 18, 4, 11, 10, 7, 2, 2, 5, 2]),
    ]
    rows = [dict(enumerate(values, first)) for first, values in runs]
    figure, axes = plt.subplots(figsize=(11, 4), layout="constrained")
    table = pd.DataFrame(rows, index=range(1, 8), columns=range(20))
    bar = {"label": "Accuracy (%)"}
    sns.heatmap(table, annot=True, fmt=".0f", cmap="Blues", vmin=0, vmax=100, cbar_kws=bar, ax=axes)
    axes.set(title="Zero-shot - Core Generalization - GPT-4o", xlabel="Length", ylabel="Type")
    axes.tick_params(axis="y", rotation=0)
    return figure


def retrieval() -> Figure:
    recall = {"Sparse": [61.2, 48.5, 39.8, 55.1], "Dense": [68.4, 45.3, 52.6, 63.7], "Hybrid": [72.9, 53.0, 54.4, 66.2]}
    figure, axes = plt.subplots(figsize=(7.5, 4.2), layout="constrained")
    for turn, (method, values) in enumerate(recall.items()):
        axes.bar_label(axes.bar(np.arange(4) + (turn - 1) * 0.27, values, 0.27, label=method), fmt="%.1f", padding=2)
    axes.set_xticks(range(4), ["News", "Legal", "Code", "Medical"])
    axes.set(title="Retrieval by domain", xlabel="Domain", ylabel="Recall (%)", ylim=(0, 90))
    axes.legend(ncols=3)
    return figure


def paper() -> Figure:
    page = plt.figure(figsize=(6.5, 8))

    def paragraph(top: float, words: str) -> None:
        page.text(0.1, top, textwrap.fill(words, 84), va="top", family="serif", size=9, linespacing=1.4)

    page.text(0.5, 0.94, "How Far Can a Small Model Be Quantised?", ha="center", family="serif", size=14)
    paragraph(
        0.89,
        "This note is an example, and its measurements are made up. We store the weights of one model at four "
        "precisions and score each copy on four tasks. Nothing else changes between the runs.",
    )
    axes = page.add_axes((0.24, 0.44, 0.58, 0.32))
    scores = [[71.4, 58.2, 44.6, 80.3], [71.1, 57.5, 44.0, 80.1], [68.9, 49.7, 39.2, 78.4], [52.3, 18.6, 12.8, 61.5]]
    table = pd.DataFrame(scores, ["FP16", "INT8", "INT4", "INT2"], ["Reading", "Maths", "Coding", "Trivia"])
    sns.heatmap(table, annot=True, fmt=".1f", cmap="viridis", cbar_kws={"label": "Accuracy (%)"}, ax=axes)
    axes.set(xlabel="Task", ylabel="Precision")
    axes.tick_params(axis="y", rotation=0)
    paragraph(0.36, "Figure 1: Accuracy at each precision. The lowest value is 12.8, for INT2 on Coding.")
    paragraph(
        0.29,
        "Eight bits cost almost nothing, and the damage at four bits depends on the task. In Figure 1, INT4 scores "
        "78.4 on Trivia. Figure 1 also shows that INT4 reaches 57.5 on Maths. We would not ship a two-bit model.",
    )
    return page


def main() -> None:
    for draw in (transfer, coverage, generalization, retrieval):
        draw().savefig(EXAMPLES / f"{draw.__name__}.png", dpi=110, metadata={"Software": None})
    with plt.rc_context({"pdf.fonttype": 42}), PdfPages(EXAMPLES / "paper.pdf", metadata={"CreationDate": None}) as pdf:
        pdf.savefig(paper())


if __name__ == "__main__":
    main()
