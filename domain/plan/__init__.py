"""Plans: their named parts, the edits to them, and the simulator that gives them their times."""
