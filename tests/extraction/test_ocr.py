import numpy as np
import pytest

from figaudit.errors import UsageError
from figaudit.extraction.canvas import Canvas
from figaudit.extraction.engines import engine_versions, missing_engines, model_file
from figaudit.extraction.ocr import load_ocr
from figaudit.settings import Engine, Reader
from tests.extraction.heatmap.sketches import QUICK, blank, picture_of


@pytest.fixture(scope="module")
def lettered():
    figure, ax = blank()
    ax.axis("off")
    for x, text, angle in ((0.05, "Accuracy", 90), (0.2, "Mistral Large", 35), (0.7, "61.9%", 0)):
        ax.text(x, 0.3, text, rotation=angle, size=13)
    return np.asarray(picture_of(figure))


def test_text_is_found_at_any_angle(lettered):
    angles = {word.text: word.angle for word in Canvas(lettered, load_ocr(QUICK)).words}
    assert angles == pytest.approx({"Accuracy": 90, "Mistral Large": 35, "61.9%": 0}, abs=4)


def test_a_missing_engine_is_named_and_the_other_goes_on(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert missing_engines(Reader()) == [Engine.TESSERACT]
    assert list(engine_versions(Reader())) == ["rapidocr"]
    with pytest.raises(UsageError, match="No OCR engine"):
        load_ocr.__wrapped__(Reader(engines=(Engine.TESSERACT,)))


def test_the_users_own_model_is_used_and_changes_the_version(lettered, tmp_path):
    (tmp_path / "own_rec.onnx").symlink_to(model_file(None, "rec"))
    own = Reader(engines=(Engine.RAPIDOCR,), models=tmp_path)
    assert model_file(tmp_path, "rec").name == "own_rec.onnx"
    assert engine_versions(own) != engine_versions(QUICK)
    assert "61.9%" in [word.text for word in Canvas(lettered, load_ocr(own)).words]


@pytest.mark.parametrize(("name", "cause"), [("notes.txt", "holds no"), ("broken_rec.onnx", "not an ONNX model")])
def test_a_bad_model_folder_is_a_clear_error(tmp_path, name, cause):
    (tmp_path / name).write_text("text")
    with pytest.raises(UsageError, match=cause):
        load_ocr(Reader(models=tmp_path))
