"""Audits and their statistics in, the files of the results folder out. Nothing here writes to disk."""

from figaudit.report.collection import CollectionReport
from figaudit.report.context import Context
from figaudit.report.figure_page import figure_files
from figaudit.report.layout import needs_picture

__all__ = ["CollectionReport", "Context", "figure_files", "needs_picture"]
