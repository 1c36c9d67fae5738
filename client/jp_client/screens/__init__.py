"""What a person drives from the keyboard."""
