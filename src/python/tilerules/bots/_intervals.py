"""Confidence intervals, at 95%."""

import math
import statistics
from collections.abc import Sequence

Z = statistics.NormalDist().inv_cdf(0.975)


def of_rate(wins: float, games: int) -> tuple[float, float]:
    """Wilson's interval, which stays honest at 0% and 100%."""
    middle = (wins + Z**2 / 2) / (games + Z**2)
    half = Z * math.sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
    return max(middle - half, 0.0), min(middle + half, 1.0)


def _student(freedom: int) -> float:
    """Student's t: exact up to 4 degrees of freedom, then by Cornish and Fisher's series."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + sum(term / math.pow(freedom, power) for power, term in enumerate(terms, 1))


def of_bounded_mean(values: Sequence[float], low: float, high: float) -> tuple[float, float]:
    """For values from `low` to `high`, which may all be alike though others are possible.

    As Agresti and Coull do for a rate, it counts two more values at each end.
    """
    mean, (least, most) = statistics.fmean(values), of_mean([*values, low, low, high, high])
    return max(min(least, mean), low), min(max(most, mean), high)


def of_mean(values: Sequence[float]) -> tuple[float, float]:
    if len(values) < 2:
        return -math.inf, math.inf
    half = _student(len(values) - 1) * statistics.stdev(values) / math.sqrt(len(values))
    return statistics.fmean(values) - half, statistics.fmean(values) + half
