"""The discourse core, run over a transcript of two people."""
