"""The names that the search still imports. They are in `constraints.py`."""

from vision.tracker.constraints import UNCONSTRAINED, Constraints, LandingConstraints

Pin = LandingConstraints
FREE = UNCONSTRAINED


class Said(Constraints):
    @property
    def pins(self) -> dict[int, LandingConstraints]:
        return self.by_landing
