"""The Jupyter server behind `italianwars open`. It needs none of the pages' own code."""
