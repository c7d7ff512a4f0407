"""The GM's notebooks as live pages: widgets over the campaign, with no rules of their own."""

DESK = "notebooks/desk.ipynb"
STARTER = "start.ipynb"  # the Desk's notebook, lent to a folder that has no campaign yet
