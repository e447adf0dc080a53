"""Which OCR engines are at hand, and in which version. Nothing here loads a model."""

import hashlib
import shutil
import subprocess
from functools import cache
from importlib import metadata, util
from pathlib import Path
from typing import Literal

from figaudit.errors import UsageError
from figaudit.settings import Engine, Reader


def missing_engines(reader: Reader) -> list[Engine]:
    """The configured engines that are not installed."""
    return [engine for engine in reader.engines if not _installed(engine)]


def engine_versions(reader: Reader) -> dict[str, str]:
    """A version for each configured engine that is installed. It changes when the engine or its model does."""
    return {
        engine.value: _tesseract_version() if engine is Engine.TESSERACT else _rapidocr_version(reader.models)
        for engine in reader.engines
        if _installed(engine)
    }


def model_file(models: Path | None, task: Literal["rec", "det"]) -> Path:
    """The model that recognises or detects text: the user's where their folder has one, or else RapidOCR's own."""
    pattern = f"*{task}*.onnx"
    if models is not None:
        if not any(any(models.glob(known)) for known in ("*rec*.onnx", "*det*.onnx")):
            raise UsageError(f"reader.models names {models}, which holds no *rec*.onnx or *det*.onnx model.")
        if own := sorted(models.glob(pattern)):
            return own[0]
    return min(Path(str(metadata.distribution("rapidocr").locate_file("rapidocr/models"))).glob(pattern))


def _installed(engine: Engine) -> bool:
    if engine is Engine.TESSERACT:
        return shutil.which("tesseract") is not None
    return all(util.find_spec(package) for package in ("rapidocr", "onnxruntime"))


def _rapidocr_version(models: Path | None) -> str:
    version = f"{metadata.version('rapidocr')} (onnxruntime {metadata.version('onnxruntime')})"
    if models is None:
        return version
    digest = hashlib.sha256()
    for path in (model_file(models, "rec"), model_file(models, "det"), *sorted(models.glob("*.txt"))):
        digest.update(path.read_bytes())
    return f"{version}, models {digest.hexdigest()[:12]}"


@cache
def _tesseract_version() -> str:
    """The program's version and a digest of its English model, which distributions package apart from it."""

    def first_line(option: str) -> str:
        result = subprocess.run(["tesseract", option], capture_output=True, text=True, errors="replace", check=False)
        return (result.stdout or result.stderr).partition("\n")[0]

    version = first_line("--version").removeprefix("tesseract").strip()
    folder = first_line("--list-langs").partition('"')[2].rpartition('"')[0]
    model = Path(folder, "eng.traineddata")
    return f"{version}, model {hashlib.sha256(model.read_bytes()).hexdigest()[:12]}" if model.is_file() else version
