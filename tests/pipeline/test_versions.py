import grimp
import pytest

from figaudit.cache import Stage
from figaudit.extraction.engines import engine_versions
from figaudit.pipeline.versions import MAKERS, reader_version, stage_versions
from figaudit.settings import Limits, Settings

# They hold no logic that shapes a result. The values of settings are in the keys.
INERT = ("errors", "settings", "configuration", "cache", "model")
ENTRY_POINTS = {
    Stage.EXTRACT: ["extraction"],
    Stage.VALIDATE: ["verify", "sources", "corrections"],
    Stage.SUMMARISE: ["stats"],
    Stage.PAGES: ["report"],
    Stage.REPORT: ["report", "stats", "gate"],
}


@pytest.fixture(scope="module")
def imports():
    graph = grimp.build_graph("figaudit", cache_dir=None)
    graph.remove_import(importer="figaudit", imported="figaudit.api")
    return graph


@pytest.mark.parametrize("stage", Stage)
def test_a_stages_version_covers_all_the_code_that_it_imports(imports, stage):
    used = set(ENTRY_POINTS[stage])
    for name in ENTRY_POINTS[stage]:
        upstream = imports.find_upstream_modules(f"figaudit.{name}", as_package=True) - {"figaudit"}
        used |= {module.split(".")[1] for module in upstream}
    assert used - set(INERT) <= {name.removesuffix(".py") for name in MAKERS[stage].code}


@pytest.mark.parametrize(
    ("engines", "limits", "same"),
    [
        ({"tesseract": "5.3"}, Limits(seconds=1, memory_mb=1), True),
        ({"tesseract": "5.5"}, Limits(), False),
        ({"tesseract": "5.3", "rapidocr": "3"}, Limits(), False),
        ({"tesseract": "5.3"}, Limits(pixels=9), False),
    ],
)
def test_readings_are_kept_only_while_nothing_that_shapes_them_changes(engines, limits, same):
    assert (reader_version(engines, limits) == reader_version({"tesseract": "5.3"}, Limits())) is same


def test_a_new_model_under_the_old_name_redoes_every_reading(tmp_path):
    settings, versions = Settings(reader={"engines": ["rapidocr"], "models": tmp_path}), set()
    for weights in (b"old", b"new"):
        (tmp_path / "rec.onnx").write_bytes(weights)
        versions.add(stage_versions(settings, engine_versions(settings.reader))[Stage.EXTRACT])
    assert len(versions) == 2


@pytest.mark.parametrize(
    ("changed", "stages"),
    [
        ({"limits": {"pages": 1}}, ["extract", "validate", "pages", "report"]),
        ({"consistent_coverage": 0.9}, ["validate", "pages", "report"]),
        ({"pages": "problems"}, ["pages", "report"]),
        ({"fail_on": ["conflict"]}, ["report"]),
        ({"min_coverage": 0.1}, ["report"]),
        ({"cores": 1, "shards": 9, "verbose": True, "cache": "elsewhere"}, []),
    ],
)
def test_a_setting_redoes_the_stages_that_it_shapes(changed, stages):
    before, after = stage_versions(Settings(), {}), stage_versions(Settings(**changed), {})
    assert [stage for stage in Stage if before[stage] != after[stage]] == stages


@pytest.mark.parametrize(
    ("setting", "value", "file", "stages"),
    [
        ("templates", ".", "mine.md.j2", ["report"]),
        ("templates", ".", "figure.md.j2", ["pages", "report"]),
        ("baseline", "known.jsonl", "known.jsonl", ["report"]),
        ("compare", ".", "data/cells.csv", ["report"]),
    ],
)
def test_so_does_a_file_that_a_setting_names(project, setting, value, file, stages):
    versions = []
    for content in ("old", "new"):
        project.write({file: content})
        versions.append(stage_versions(Settings(**{setting: project / value}), {}))
    assert [stage for stage in Stage if versions[0][stage] != versions[1][stage]] == stages
