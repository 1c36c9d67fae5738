"""The one open question: choosing it, asking it, grading it and taking it back."""
