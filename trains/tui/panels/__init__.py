"""The panels that show the dialogue, the plan and the discourse context."""
