"""The language itself: scripts, romaji and inflection. Pure functions."""
