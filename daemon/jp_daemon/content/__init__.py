"""The built-in curriculum, read only as it is needed, and the questions made from it."""
