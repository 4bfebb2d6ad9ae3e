"""What earlier releases saved, as JSON of the next format: 1 becomes 3, and 3 (or 2, its subset) becomes 4."""
