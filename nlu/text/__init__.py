"""The part of reading that must be exact, and so is done by rule: tokens, spelling, names, values and phrases."""
