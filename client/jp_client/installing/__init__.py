"""Our entries in other programs' files. Everything is planned before anything is written."""
