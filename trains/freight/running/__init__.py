"""Carrying out a dispatched plan in a simulated world."""
