"""Small fits: logistic regression, k-means and ridge regression."""

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit
from torch import Tensor
from torch.nn import functional

Vector = NDArray[np.float64]

_CLUSTERING_ROUNDS = 10


def logistic_weights(
    inputs: Vector, labels: NDArray[np.bool_], ridge: float, shares: Vector | float = 1.0, least: float | None = None
) -> Vector:
    """The first column of `inputs` is ones, for the bias. No other weight is below `least`. Rows weigh by `shares`."""
    signed = inputs * np.where(labels, 1, -1)[:, None]

    def loss_and_gradient(weights: Vector) -> tuple[float, Vector]:
        margins = signed @ weights
        loss = ridge * weights @ weights / 2 - (shares * log_expit(margins)).sum()
        return loss, ridge * weights - (shares * expit(-margins)) @ signed

    bounds = [(None, None), *[(least, None)] * (inputs.shape[1] - 1)]
    return np.asarray(minimize(loss_and_gradient, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x)


def cluster(directions: Tensor, count: int) -> Tensor:
    """k-means on the sphere, from the first rows, which should be in random order."""
    centres = directions[:count]
    for _ in range(_CLUSTERING_ROUNDS):
        nearest = (directions @ centres.T).argmax(dim=1)
        centres = functional.normalize((1e-6 * centres).index_add(0, nearest, directions))
    return centres


def ridge(inputs: Tensor, targets: Tensor, share: float) -> Tensor:
    """Least squares, with a penalty of that `share` of the inputs' mean variance."""
    gram = inputs.T @ inputs
    penalty = share * gram.diagonal().mean() * torch.eye(len(gram), device=gram.device)
    solution: Tensor = torch.linalg.solve(gram + penalty, inputs.T @ targets)
    return solution
