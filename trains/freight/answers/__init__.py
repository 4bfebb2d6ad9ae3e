"""Meeting the obligation to answer."""
