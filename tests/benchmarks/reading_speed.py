"""CPU time of the reader beside whole-image OCR, on the same pictures in one run.

    python -m tests.benchmarks.reading_speed [PICTURE or FOLDER ...]

With no argument it draws 20 heatmaps. Both sides use one thread and have their models loaded; the reader's time
includes decoding and Tesseract's processes, and it uses no cache.
"""

import argparse
import os
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

import cv2
from PIL import Image
from rapidocr import RapidOCR

import figaudit
from tests.benchmarks.drawn_heatmaps import draw

PICTURES = {".png", ".jpg", ".jpeg", ".webp"}
DRAWN = 20


def whole_image_ocr() -> Callable[[Path], object]:
    """RapidOCR as it comes: find all text and read it. Arranging the words into a grid is left out, in its favour."""
    threads = {f"EngineConfig.onnxruntime.{kind}_op_num_threads": 1 for kind in ("intra", "inter")}
    engine = RapidOCR(params={"Global.use_cls": False, "Global.log_level": "error", **threads})

    def read(path: Path) -> object:
        picture = Image.open(path).convert("RGBA")
        return engine(Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB"))

    return read


def cpu_seconds(read: Callable[[Path], object], path: Path) -> float:
    start = sum(os.times()[:4])
    read(path)
    return sum(os.times()[:4]) - start


def compare(paths: list[Path]) -> None:
    cv2.setNumThreads(1)
    sides = {"figaudit": figaudit.extract, "whole-image RapidOCR": whole_image_ocr()}
    for read in sides.values():
        read(paths[0])
    seconds = [[cpu_seconds(read, path) for read in sides.values()] for path in paths]
    medians = [statistics.median(column) for column in zip(*seconds, strict=True)]
    for name, median in zip(sides, medians, strict=True):
        print(f"{name}: median {median:.2f} s of CPU a figure")
    print(f"ratio {medians[0] / medians[1]:.2f} over {len(paths)} figures")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path)
    named = parser.parse_args().paths
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(0 if named else DRAWN):
            draw(seed).picture.save(Path(folder, f"{seed}.png"))
        found = [file for path in named or [Path(folder)] for file in (path, *sorted(path.rglob("*")))]
        if not (pictures := [file for file in found if file.suffix.lower() in PICTURES]):
            parser.error("no PNG, JPEG or WebP picture was found")
        compare(pictures)


if __name__ == "__main__":
    main()
