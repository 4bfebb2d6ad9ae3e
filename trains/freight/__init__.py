"""The freight task: what the assistant knows and wants, behind the discourse core's protocol."""

from trains.freight.task import Freight

__all__ = ["Freight"]
