"""The club's own workbooks, laid out as its rules describe them (§2.0)."""
