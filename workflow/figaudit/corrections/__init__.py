"""A user's corrections to what was read: a review.csv with values filled in."""

from figaudit.corrections.applying import assign, correct
from figaudit.corrections.sheet import Correction, read_corrections

__all__ = ["Correction", "assign", "correct", "read_corrections"]
