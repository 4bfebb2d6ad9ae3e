"""The assistant leads: it judges plans, proposes them, and takes the verdict."""
