"""Audits -> what is wrong and where, whether that fails the run, and the same in the formats that CI shows."""
