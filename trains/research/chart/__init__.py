"""The dialogue chart: utterances down the page, discourse units as brackets, and obligations as arcs."""
