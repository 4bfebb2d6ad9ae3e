"""The rail map: laying it out, and drawing a plan on it."""
