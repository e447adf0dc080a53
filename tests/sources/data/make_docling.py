"""Writes docling.json beside this file. Needs docling-core, which figaudit itself does not."""

from pathlib import Path

from docling_core.types.doc import (
    BoundingBox,
    DescriptionMetaField,
    DocItemLabel,
    DoclingDocument,
    ImageRef,
    ImageRefMode,
    PictureMeta,
    ProvenanceItem,
    Size,
    TableCell,
    TableData,
    TabularChartMetaField,
)
from PIL import Image


def on(page):
    return ProvenanceItem(page_no=page, bbox=BoundingBox(l=10, t=10, r=90, b=40), charspan=(0, 0))


def table(*rows):
    cells = [
        TableCell(
            text=text,
            start_row_offset_idx=r,
            end_row_offset_idx=r + 1,
            start_col_offset_idx=c,
            end_col_offset_idx=c + 1,
            column_header=r == 0,
        )
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
    ]
    return TableData(table_cells=cells, num_rows=len(rows), num_cols=len(rows[0]))


document = DoclingDocument(name="paper")
for number in (1, 2):
    document.add_page(number, Size(width=100, height=100))
document.add_heading("Results", prov=on(1))
document.add_text(DocItemLabel.TEXT, "We trained for 3 days. Figure 1 shows that Ada reaches 61.9.", prov=on(1))
picture = document.add_picture(
    image=ImageRef.from_pil(Image.new("RGB", (4, 3), "teal"), dpi=72),
    caption=document.add_text(DocItemLabel.CAPTION, "Figure 1: Accuracy by task.", prov=on(2)),
    prov=on(2),
)
picture.meta = PictureMeta(
    description=DescriptionMetaField(text="Ada is best at “math”.", created_by="some-vlm"),
    tabular_chart=TabularChartMetaField(chart_data=table(("", "math"), ("Ada", "61.9"))),
)
document.add_text(DocItemLabel.TEXT, "Figure 1 axis label", prov=on(2), parent=picture)
document.add_table(
    table(("Model", "hours"), ("Ada", "7"), ("Bo", "9")),
    caption=document.add_text(DocItemLabel.CAPTION, "Table 1: Training time.", prov=on(2)),
    prov=on(2),
)
document.add_text(DocItemLabel.TEXT, "Bo takes 9 hours (Table 1).", prov=on(2))
document.add_picture(prov=on(2))
document.save_as_json(Path(__file__).with_name("docling.json"), image_mode=ImageRefMode.EMBEDDED, indent=1)
