"""The user leads: what a change does to the plan, and what is said about it."""
