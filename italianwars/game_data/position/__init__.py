"""A position as a workbook: all that a turn starts from, but never the seed."""
