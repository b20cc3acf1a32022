"""The family of curves that a page's rows follow in a photo, fitted to pairs of points that lie on one row.

Row `v` is y = v + (a + b v) x + (c + d v) x². The first two terms are exact for a flat sheet seen from any side. The
others give the bend of a tin or a book. With x and y swapped, the same family serves for columns.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# x and y of one point, x and y of another on the same curve, and the error to expect in y.
Chord = tuple[float, float, float, float, float]

# Each round of the fit forgives less, so that a good start is not needed.
_LENIENCE = (8.0, 4.0, 2.0, 1.0, 1.0)
_LEAST_SCALE = 0.2


@dataclass(frozen=True)
class Curves:
    """`cost` is the fit's negative log likelihood."""

    terms: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)
    cost: float = 0.0

    def scale(self, x: Floats) -> Floats:
        """How far apart the curves are at `x`, beside how far at 0."""
        return np.maximum(_LEAST_SCALE, 1 + self.terms[1] * x + self.terms[3] * x * x)

    def through(self, x: Floats, y: Floats) -> Floats:
        """The `v` of the curve through each point."""
        return (y - self.terms[0] * x - self.terms[2] * x * x) / self.scale(x)


def fit_curves(chords: Sequence[Chord], spreads: Sequence[float], trusted: int = 0) -> Curves:
    """Least squares, reweighted for Student's t so that stray chords count little. The last `trusted` never stray.

    There is a term for each of `spreads`, which is its prior's standard deviation.
    """
    if not chords:
        return Curves()
    x, y, other_x, other_y, error = np.array(chords).T
    curves, count, prior = Curves(), len(spreads), np.array(spreads) ** -2.0
    run, bend, rise, misses = other_x - x, other_x**2 - x**2, (other_y - y) / error, np.zeros(len(x))
    for lenience in _LENIENCE:
        v = (curves.through(x, y) + curves.through(other_x, other_y)) / 2
        design = np.array([run, v * run, bend, v * bend][:count]) / error
        weights = 1 / (1 + (misses / lenience) ** 2 / 2)
        weights[len(x) - trusted :] = 100
        terms = np.linalg.solve((design * weights) @ design.T + np.diag(prior), design @ (weights * rise))
        misses = rise - terms @ design
        cost = 1.5 * np.log1p(misses**2 / 2).sum() + prior @ terms**2 / 2
        curves = Curves((*terms.tolist(), *[0.0] * (4 - count)), float(cost))
    return curves
