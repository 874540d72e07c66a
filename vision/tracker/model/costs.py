"""The fitted table. `python -m datasets.fit` writes it into costs.toml, and `rows` has its keys.

A *cost* is minus the natural log of a chance: 0 for what always happens, and 4.6 for once in a hundred times. Costs
add where chances multiply.
"""

import math
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from functools import cache
from importlib.resources import files
from itertools import product
from operator import mul
from typing import Any, get_args

from msgspec import structs

from vision.tracker.model.rows import Column, Row

PARTS = {part.__name__: part for part in Row.__subclasses__()}
LEAST_CHANCE = 1e-12

Table = Mapping[str, Mapping[str, Sequence[float]]]  # by the name of a part, and then of a row


def either(one: float, other: float) -> float:
    """Return the cost that either of two things happens, which exclude each other."""
    least = min(one, other)
    return least - math.log1p(math.exp(least - max(one, other)))


def _values(field_type: Any) -> Sequence[object]:
    if field_type is bool:
        return False, True
    if isinstance(field_type, type) and issubclass(field_type, Enum):
        return tuple(field_type)
    _, scale = get_args(field_type)
    return tuple(scale.bands)


def rows_of(part: type[Row]) -> Iterator[Row]:
    """Every row that a part can have. Each comes after the one that it refines."""
    for values in product(*(_values(field.type) for field in structs.fields(part))):
        yield part(*values)


def name_of(row: Row) -> str:
    """Return the row's name in costs.toml, such as "follow, in a run"."""
    words = []
    for field, value in structs.asdict(row).items():
        if value is True:
            words.append(field.replace("_", " "))
        elif value is not False:
            words.append(value.value if isinstance(value, Enum) else value)
    return ", ".join(words) or "otherwise"


def unrefined(row: Row) -> Row | None:
    """Return the row without its last refinement, or None if it has none."""
    fields = row.__struct_fields__
    for field in reversed(fields[len(fields) - len(row.__struct_defaults__) :]):
        if getattr(row, field):
            return structs.replace(row, **{field: False})
    return None


class Costs:
    """Looks costs up. A name that is no row is an error, and so is the lack of any row that refines no other."""

    def __init__(self, table: Table) -> None:
        self._costs: dict[Row, dict[Column, float]] = {}
        self._chances: dict[Row, tuple[float, ...]] = {}
        if unknown := table.keys() - PARTS.keys():
            raise ValueError(f"the table of costs has no part {min(unknown)}")
        for name, part in PARTS.items():
            self._load(part, dict(table.get(name, {})))

    def _load(self, part: type[Row], given: dict[str, Sequence[float]]) -> None:
        for row in rows_of(part):
            if costs := given.pop(name_of(row), None):
                self._costs[row] = dict(zip(part.columns, costs, strict=True))
                self._chances[row] = tuple(math.exp(-cost) for cost in costs)
            elif (plainer := unrefined(row)) is not None:
                self._costs[row], self._chances[row] = self._costs[plainer], self._chances[plainer]
            else:
                raise ValueError(f'the table of costs lacks the row "{name_of(row)}" of {part.__name__}')
        if given:
            raise ValueError(f'{part.__name__} has no row "{min(given)}"')

    def of(self, row: Row, column: Column) -> float:
        return self._costs[row][column]

    def chances(self, row: Row) -> tuple[float, ...]:
        return self._chances[row]

    def mixed(self, row: Row, weights: Sequence[float]) -> float:
        """Return the cost of something that each column would give with its own weight."""
        return -math.log(sum(map(mul, self._chances[row], weights)) + LEAST_CHANCE)


@cache
def fitted() -> Costs:
    return Costs(tomllib.loads(files(__package__).joinpath("costs.toml").read_text("utf-8")))
