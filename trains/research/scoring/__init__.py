"""Judging the assistant on labelled lines and conversations."""
