"""Seeded heatmaps with known numbers, varied in font, size, colour map, layout, number format and damage."""

import io
import random
from dataclasses import dataclass

import matplotlib as mpl
import matplotlib.style
import numpy as np
import seaborn as sns
from matplotlib.figure import Figure
from PIL import Image, ImageFilter

NAMES = (
    "GPT-4o|o1-mini|Claude 3.5|Llama-3-8B|Mistral 7B|Gemma-2|Qwen2.5-72B|Phi-3|BERT|T5-XL|ResNet-50|"
    "ViT-L/14|baseline|ours",
    "MMLU|GSM8K|HumanEval|ARC-C|BoolQ|PIQA|SQuAD|DROP|HellaSwag|TriviaQA|MATH|WinoGrande|SST-2|CoLA",
    "age|income|sepal_length|petal width|BMI|glucose|pH|alcohol|density|year|loan_amount|score|rooms|tax rate",
    "cat|dog|bird|deer|frog|horse|ship|truck|airplane|car|tree|house|road|sky",
    "en|de|fr|es|zh|ru|ar|hi|sw|tr|ja|ko|it|pl",
    "0|1|2|3|4|5|6|7|8|9|10|11|12|13",
    "0.001|0.01|0.1|0.5|1|2|4|8|16|32|64|128|256|512",
    "Zero\nshot|Few\nshot|Chain of\nthought|Full\ntuning|LoRA\n(r=8)|Top-k\nsampling|Beam\nsearch|Greedy|RAG|"
    "No\ncontext|Long\ncontext|Tool\nuse|Self\ncheck|Oracle",
)
# All of these come with matplotlib, so a seed draws the same figure everywhere.
FONTS = ("DejaVu Sans", "DejaVu Sans", "DejaVu Serif", "DejaVu Sans Mono", "STIXGeneral")
COLOUR_MAPS = (
    *("viridis", "magma", "cividis", "Blues", "Greens", "YlGnBu", "YlOrRd", "Greys", "rocket", "jet", "hot"),
    *("coolwarm", "RdBu_r", "RdYlGn", "bwr", "Spectral"),
)
STYLES = ("default", "default", "default", "seaborn-v0_8-white", "ggplot", "dark_background", "classic")
# A format, and the lowest and highest value drawn for it.
FORMATS = (
    *[("{:.2f}", 0, 1), ("{:.2f}", -1, 1), ("{:.1f}", 0, 100)] * 2,
    *(("{:.0f}", 0, 12), ("{:.0f}", 0, 900), ("{:,.0f}", 0, 9000), ("{:.1f}%", 0, 100), ("{:+.1f}", -20, 20)),
    *(("{:.3f}", 0.5, 1), ("{:.2g}", -1, 1), ("{:.1e}", 100, 9000), ("{:.2f}**", -1, 1), ("{:.1f}\n±1.2", 20, 90)),
)
DAMAGE = ("none", "none", "none", "jpeg", "jpeg", "shrunk", "enlarged", "blurred")


@dataclass(frozen=True)
class Drawn:
    """A picture and what it shows. `values` is panels by rows by columns, NaN where a cell is masked."""

    picture: Image.Image
    values: np.ndarray
    rows: list[str]
    columns: list[str]
    printed: bool
    limits: tuple[float, float]
    recipe: str


def draw(seed: int) -> Drawn:
    choose = random.Random(seed)
    printed = choose.random() < 0.75
    template, low, high = choose.choice(FORMATS)
    layout = choose.choice(("plain", "plain", "plain", "confusion", "triangle", "holes"))
    square = layout in ("confusion", "triangle")
    panels = choose.choice((1, 1, 1, 2, 3))
    height = choose.randint(3 if square or not printed else 1, 9 if panels == 1 else 6)
    width = height if square else choose.randint(3, 10 if panels == 1 else 6)
    rows = _names(choose, height)
    columns = rows if square else _names(choose, width)
    values = _values(np.random.default_rng(seed), (panels, height, width), layout) * (high - low) + low
    if printed:
        values = np.vectorize(lambda value: _as_printed(template, value))(values)

    font, style, colours, damage = map(choose.choice, (FONTS, STYLES, COLOUR_MAPS, DAMAGE))
    with mpl.style.context(style), mpl.rc_context({"font.family": font, "font.size": 10, "axes.grid": False}):
        picture = _plot(choose, values, rows, columns, template if printed else None, colours, (low, high))
    recipe = f"{layout}, {template!r}, {font}, {style}, {colours}, {damage}"
    flat = [[name.replace("\n", " ") for name in names] for names in (rows, columns)]
    return Drawn(damaged(picture, damage, choose), values, *flat, printed, (low, high), recipe)


def damaged(picture: Image.Image, damage: str, choose: random.Random) -> Image.Image:
    if damage == "jpeg":
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=choose.choice((50, 75, 90)))
        return Image.open(file).convert("RGB")
    if damage == "blurred":
        return picture.filter(ImageFilter.GaussianBlur(0.6))
    factor = {"shrunk": choose.uniform(0.75, 0.9), "enlarged": choose.uniform(1.2, 1.9)}.get(damage, 1)
    size = round(picture.width * factor), round(picture.height * factor)
    return picture.resize(size, choose.choice((Image.Resampling.LANCZOS, Image.Resampling.BILINEAR)))


def _names(choose: random.Random, count: int) -> list[str]:
    names = choose.choice(NAMES).split("|")
    return names[:count] if names[0][0].isdigit() else choose.sample(names, count)


def _values(generator: np.random.Generator, shape: tuple[int, int, int], layout: str) -> np.ndarray:
    """From 0 to 1."""
    values = generator.random(shape)
    if layout == "confusion":
        values = np.where(np.eye(shape[1]), 0.6 + 0.4 * values, 0.15 * values * (generator.random(shape) < 0.4))
    elif layout == "triangle":
        values = np.where(np.tri(shape[1]), values, np.nan)
    elif layout == "holes" and shape[1] > 2:
        values[generator.random(shape) < 0.12] = np.nan
    return values


def _as_printed(template: str, value: float) -> float:
    return float(template.format(value).split()[0].strip("%*").replace(",", ""))


def _plot(choose, values, rows, columns, template, colours, limits) -> Image.Image:
    panels, height, width = values.shape
    characters = len(template.format(limits[1]).split()[0]) + (limits[0] < 0) if template else 3
    cell_width = (0.1 * characters + 0.12) * choose.uniform(1, 1.8)
    cell_height = choose.uniform(0.42, 0.7)
    longest = max(len(line) for name in columns for line in name.split("\n"))
    angle = choose.choice((0, 0, 45, 90) if 0.095 * longest < cell_width else (30, 45, 45, 60, 90))
    if angle == 30 and any("\n" in name for name in columns):
        angle = 90
    size = panels * (width * cell_width + 0.3) + 2.4, height * cell_height + 1.9
    figure = Figure(size, dpi=choose.choice((80, 100, 100, 150, 200)), layout="constrained")
    axes = figure.subplots(1, panels, squeeze=False)[0]
    with_seaborn, lines, on_top = choose.random() < 0.5, choose.choice((0, 0, 0.5, 2)), choose.random() < 0.15
    scale = {"cmap": colours, "vmin": limits[0], "vmax": limits[1]}
    for index, (ax, matrix) in enumerate(zip(axes, values, strict=True)):
        if with_seaborn:
            sns.heatmap(matrix, ax=ax, cbar=False, linewidths=lines, **scale)
            mappable, offset = ax.collections[0], 0.5
        else:
            mappable, offset = ax.imshow(matrix, aspect="auto", interpolation="nearest", **scale), 0
        if template:
            _annotate(ax, matrix, mappable, template, offset)
        if on_top:
            ax.xaxis.tick_top()
        alignment = "center" if angle in (0, 90) else "left" if on_top else "right"
        ax.set_xticks(np.arange(width) + offset, columns, rotation=angle, ha=alignment)
        ax.set_yticks(np.arange(height) + offset, rows if index == 0 else [""] * height, rotation=0)
        ax.set_title(f"Setting {'ABC'[index]}")
        ax.set(xlabel="Target", ylabel="Source" if index == 0 else None)
    if not template or choose.random() < 0.7:
        figure.colorbar(mappable, ax=axes, label="Score", location=choose.choice(("right", "right", "right", "bottom")))
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=figure.dpi)
    return Image.open(file).convert("RGB")


def _annotate(ax, matrix, mappable, template, offset) -> None:
    for (row, column), value in np.ndenumerate(matrix):
        if not np.isnan(value):
            dark = np.dot(mappable.to_rgba(value)[:3], (0.3, 0.6, 0.1)) < 0.5
            colour = "white" if dark else "black"
            ax.text(
                column + offset, row + offset, template.format(value), ha="center", va="center", color=colour, size=10
            )
