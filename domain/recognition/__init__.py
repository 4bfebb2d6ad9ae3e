"""Plan recognition: what a speaker's words do to the shared plan."""

from domain.recognition.draft import Draft, Focus, Refusal, problem_note
from domain.recognition.recogniser import recognise

__all__ = ["Draft", "Focus", "Refusal", "problem_note", "recognise"]
