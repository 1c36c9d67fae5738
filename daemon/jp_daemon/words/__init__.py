"""Looking words up, and telling us about them."""
