"""The files that office programs save, each kind read by its own library."""
