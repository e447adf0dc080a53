"""The frozen data through which the stages meet, and its JSON form."""

from figaudit.model.audit import Audit, Basis, Check, CheckStatus
from figaudit.model.figure import Address, Box, Cell, Figure, Json, Kind, Labels, Panel, Scale, Status
from figaudit.model.finding import Finding, Verdict
from figaudit.model.reading import Passage, Reading, UnreadPicture
from figaudit.model.source import Anchor, Description, Form, Inventory, Place, Skipped, Source, SourceKind

__all__ = [
    "Address",
    "Anchor",
    "Audit",
    "Basis",
    "Box",
    "Cell",
    "Check",
    "CheckStatus",
    "Description",
    "Figure",
    "Finding",
    "Form",
    "Inventory",
    "Json",
    "Kind",
    "Labels",
    "Panel",
    "Passage",
    "Place",
    "Reading",
    "Scale",
    "Skipped",
    "Source",
    "SourceKind",
    "Status",
    "UnreadPicture",
    "Verdict",
]
