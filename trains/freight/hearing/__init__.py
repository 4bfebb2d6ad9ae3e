"""A line in its context: which reading is meant, what it stands for, and which acts it makes."""
