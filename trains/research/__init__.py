"""Tools for research: transcripts, simulated dialogues, comparisons and charts."""
