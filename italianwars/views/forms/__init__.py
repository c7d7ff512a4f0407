"""A Return being written, and the Desk's rulings: forms, choices and text, with no widgets."""
