"""The steps of scripts/build_words.py."""
