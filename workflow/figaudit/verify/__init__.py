"""Claims and a figure to findings: one judge, its reasons, and the likely slips."""
