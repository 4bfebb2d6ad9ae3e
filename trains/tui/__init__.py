"""The Textual app. It shows the plain values of `Turn`, and holds no dialogue logic."""
