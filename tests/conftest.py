import os
import shutil

import pytest
from hypothesis import settings

from tests.project import Project

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("tesseract") and not shutil.which("tesseract") and not os.environ.get("CI"):
        pytest.skip("Tesseract is not installed")


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project").mkdir()
    return Project(tmp_path / "project")
