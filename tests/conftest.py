import os
import shutil

import pytest
from hypothesis import settings

from figaudit.cli.tuning import tune_process
from tests.project import Project

tune_process()
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The long tests go first, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: (item.path.name != "test_cluster.py", item.path.parent.name != "workflow"))


def pytest_runtest_setup(item):
    if item.get_closest_marker("tesseract") and not shutil.which("tesseract") and not os.environ.get("CI"):
        pytest.skip("Tesseract is not installed")


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project").mkdir()
    return Project(tmp_path / "project")


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    """The examples' report, as `./run` builds it."""
    project = Project(tmp_path_factory.mktemp("examples")).copy("resources", "config")
    project.figaudit("run", "--config", "config/config.yaml")
    return project
