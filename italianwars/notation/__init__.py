"""Words, names and sums as people type them, and the matching of wordings. It knows no order.

`grammar` fits a declared `Syntax` to a line's `words`, with `slots` reading the values.
"""
