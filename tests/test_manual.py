"""What the manual points at is there."""

import re

import pytest
import yaml

from tests.project import CHECKOUT, MANUAL

PACKAGE = CHECKOUT / "workflow/figaudit"

each_page = pytest.mark.parametrize("page", MANUAL, ids=lambda page: str(page.relative_to(CHECKOUT)))


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_no_link_dangles(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text())
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


@each_page
def test_every_module_that_is_named_exists(page):
    text = page.read_text()
    named = re.findall(r"`([\w/]+\.py)`", text)
    named += [module.replace(".", "/") + ".py" for module in re.findall(r"-m (tests\.[\w.]*\w)", text)]
    homes = CHECKOUT, page.parent, *PACKAGE.glob("**/")
    assert [name for name in named if not any((home / name).exists() for home in homes)] == []


def test_the_workflow_catalog_finds_what_it_asks_for():
    """`./run test` also runs the catalog's two linters."""
    assert yaml.safe_load((CHECKOUT / ".snakemake-workflow-catalog.yml").read_text())["usage"]
    assert all((CHECKOUT / name).is_file() for name in ("workflow/Snakefile", "config/README.md"))
    assert {path.suffix for path in (CHECKOUT / "workflow/rules").iterdir()} == {".smk"}
    assert {"snakemake", "workflow"} <= set((CHECKOUT / "README.md").read_text().lower().split())
