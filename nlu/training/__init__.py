"""Training the reader. Only `model` and the command need torch."""
