import base64
import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

from figaudit.errors import InputError
from figaudit.extraction import picture_of
from figaudit.extraction.image import page_frames
from figaudit.settings import Limits

ORIENTATION, SUBFILE_TYPE = 274, 254


def grid(ground="white", ink="black", mode="RGB"):
    picture = Image.new(mode, (400, 300), ground)
    draw = ImageDraw.Draw(picture)
    for y in range(40, 280, 40):
        draw.line((40, y, 360, y), ink, 3)
    for x in range(40, 400, 80):
        draw.line((x, 40, x, 240), ink, 3)
    draw.rectangle((50, 50, 110, 70), "grey")
    return picture


def saved(picture, form="PNG", **options):
    file = io.BytesIO()
    picture.save(file, form, **options)
    return file.getvalue()


def turned_by_exif():
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    return saved(grid().transpose(Image.Transpose.ROTATE_90), "JPEG", quality=95, exif=exif)


def pixels(data, **limits):
    return np.asarray(picture_of(data, None, Limits(**limits)), dtype=float)


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">{body}</svg>'.encode()


FORMS = {
    **{form: saved(grid(), form) for form in ("PNG", "TIFF", "BMP", "GIF")},
    "JPEG": saved(grid(), "JPEG", quality=95),
    "WebP": saved(grid(), "WEBP", lossless=True),
    "palette": saved(grid().quantize(8)),
    "grey": saved(grid().convert("L")),
    "16-bit": saved(Image.fromarray(np.asarray(grid().convert("L"), np.uint16) * 257)),
    "float": saved(Image.fromarray(np.asarray(grid().convert("L"), np.float32) / 255), "TIFF"),
    "CMYK": saved(grid().convert("CMYK"), "JPEG", quality=95),
    "transparent": saved(grid((0, 0, 0, 0), mode="RGBA")),
    "EXIF-rotated": turned_by_exif(),
    "animated": saved(grid(), "GIF", save_all=True, append_images=[grid("red")]),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_picture_gives_its_pixels(form):
    assert np.abs(pixels(FORMS[form]) - np.asarray(grid())).mean() < 1


def test_white_ink_on_a_transparent_ground_is_laid_on_black():
    data = saved(grid((0, 0, 0, 0), "white", "RGBA"))
    assert np.array_equal(pixels(data), np.asarray(grid("black", "white")))


@pytest.mark.parametrize("degrees", [-3, 0.6, 1.5])
def test_a_skewed_picture_is_straightened(degrees):
    skewed = grid().rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    dark_in_each_row = (pixels(saved(skewed))[..., 0] < 128).sum(axis=1)
    assert (dark_in_each_row > 310).sum() >= 12


def test_a_gently_sloping_line_is_no_reason_to_turn_a_chart():
    chart = grid()
    ImageDraw.Draw(chart).line((40, 100, 360, 110), "black", 3)
    assert np.array_equal(pixels(saved(chart)), np.asarray(chart))


def test_an_svg_is_drawn_with_its_text():
    drawn = pixels(svg('<rect width="10" height="20" fill="red"/><text x="15" y="15" font-family="Absent">8</text>'))
    assert drawn.shape == (600, 1200, 3)
    assert drawn[300, 100].tolist() == [255, 0, 0]
    assert drawn[:, 400:].min() == 0


def test_an_svg_shows_embedded_pictures_but_opens_no_file(tmp_path):
    black = tmp_path / "black.png"
    black.write_bytes(saved(Image.new("RGB", (40, 20))))

    def showing(target):
        return svg(f'<image width="40" height="20" href="{target}"/>')

    def embedded(kind, data):
        return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"

    assert pixels(showing(embedded("png", black.read_bytes()))).mean() < 1
    assert pixels(showing(black)).min() == 255
    assert pixels(showing(embedded("svg+xml", showing(black)))).min() == 255


def test_a_tiffs_thumbnail_is_not_a_page():
    thumbnail = grid().reduce(4)
    thumbnail.encoderinfo = {"tiffinfo": {SUBFILE_TYPE: 1}}
    assert page_frames(saved(grid(), "TIFF", save_all=True, append_images=[thumbnail, grid()]), Limits()) == [0, 2]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"<html>Not found</html>", "not a PNG"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 1 1\n", "not a PNG"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (FORMS["PNG"][:20], "cut short"),
        *(
            (FORMS[form][: len(FORMS[form]) // 2], "cut short")
            for form in ("PNG", "JPEG", "TIFF", "WebP", "BMP", "GIF")
        ),
        (svg("<rect>"), "SVG is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        pixels(data)


@pytest.mark.parametrize(
    ("data", "setting", "value"),
    [
        (FORMS["PNG"][:100], "pixels", 1000),  # refused from the header alone
        (FORMS["PNG"] + bytes(1_000_000), "file_mb", 1),
        (saved(grid(), "TIFF", save_all=True, append_images=[grid(), grid()]), "pages", 2),
    ],
    ids=["pixels", "file_mb", "pages"],
)
def test_a_refusal_names_the_limit(data, setting, value):
    with pytest.raises(InputError, match=rf"limits\.{setting}"):
        pixels(data, **{setting: value})
