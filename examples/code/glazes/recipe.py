"""Glaze recipes, and the batches that are weighed out from them."""

from dataclasses import dataclass
from enum import Enum
from typing import Protocol, TypeAlias

Percentages: TypeAlias = dict[str, float]

WATER_PER_GRAM = 0.8


class Surface(Enum):
    """How a fired glaze takes the light."""

    GLOSS = "gloss"
    SATIN = "satin"
    MATTE = "matte"


class Pantry(Protocol):
    def grams_of(self, material: str) -> float: ...


@dataclass(frozen=True)
class Recipe:
    """A base that adds up to 100, with colourants on top."""

    name: str
    cone: int
    surface: Surface
    base: Percentages
    colourants: Percentages

    def batch(self, grams: float) -> Percentages:
        """The grams of each material, and of water, for this much dry base."""
        materials = {**self.base, **self.colourants}
        weights = {material: grams * share / 100 for material, share in materials.items()}
        return {**weights, "water": grams * WATER_PER_GRAM}

    @staticmethod
    def normalise(parts: Percentages) -> Percentages:
        """Scale parts by weight so that they add up to 100."""
        total = sum(parts.values())
        return {material: 100 * part / total for material, part in parts.items()}


def shopping_list(recipe: Recipe, grams: float, pantry: Pantry) -> list[str]:
    """The materials that would run out."""
    return [name for name, needed in recipe.batch(grams).items() if pantry.grams_of(name) < needed]
