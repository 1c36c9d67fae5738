"""Runs of questions with an outcome: placement and the mock exams."""
