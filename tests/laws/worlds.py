"""The worlds that the laws are tried on: the built-in ones, and small random ones."""

from dataclasses import replace
from functools import cache
from random import Random

from domain.world import Cars, World
from domain.world.file import load_world
from tests.planner.railways import random_world, with_city

BUILT_IN = ("trains93", "trains93", "provence", "timberline")
built_in = cache(load_world)


def some_world(random: Random) -> World:
    if random.random() < 0.55:
        return built_in(random.choice(BUILT_IN))
    world = random_world(random, random.randint(3, 6), random.randint(1, 3), unit=random.choice([1, 1, 0.5]))
    if random.random() < 0.4:
        city = random.choice(world.cities)
        world = with_city(world, city.name, cars=(*city.cars, Cars("flatcar", "stone", random.randint(1, 2))))
    return replace(world, start=random.choice([0, 0, 6, 6.5]), unload_hours=random.choice([1, 0.5]))
