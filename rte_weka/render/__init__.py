"""Finished results as tables, files and pages. Nothing here trains or computes."""
