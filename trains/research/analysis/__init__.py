"""The rules for obligations, run over a transcript of people."""
