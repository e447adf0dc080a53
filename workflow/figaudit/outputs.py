"""The files of the output folder that programs read back, and the versions of their formats."""

CELLS = "data/cells.csv"
DESCRIPTIONS = "data/descriptions.csv"
FINDINGS = "data/findings.jsonl"
SUMMARY = "data/summary.json"
REVIEW = "review.csv"
RUN_RECORD = "run.json"
MANIFEST = ".figaudit-files.json"

# A version goes up when a field changes its meaning or leaves. A new field does not change it.
FORMATS = {CELLS: 1, DESCRIPTIONS: 1, FINDINGS: 1, SUMMARY: 1, REVIEW: 1}
