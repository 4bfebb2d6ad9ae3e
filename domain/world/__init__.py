"""The railway, its files and their checks."""

from domain.world.railway import HEADWAY_HOURS, Cargo, Cars, City, Factory, Track, World

__all__ = ["HEADWAY_HOURS", "Cargo", "Cars", "City", "Factory", "Track", "World"]
