"""The inbox's files, read into each power's Return."""
