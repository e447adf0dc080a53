"""Audits and their statistics in, the files of the results folder out. Nothing here writes to disk."""

from figaudit.report.collection import collection_files
from figaudit.report.context import Context
from figaudit.report.figure_page import figure_files
from figaudit.report.layout import needs_picture

__all__ = ["Context", "collection_files", "figure_files", "needs_picture"]
