"""The part of reading that is learned: clauses, their forces and frames, and the role of each phrase."""
