"""The one search: greedy or beam, a step at a time. The runtime, validation and scoring all call it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from seesay.errors import SeesayError
from seesay.readers.scene.token_filters import Tokens, forbidden_next, trim
from seesay.readers.scene.vocabulary import Vocabulary

Floats = NDArray[np.float32]
# (token [beams], memory [beams, ...], hidden [beams, ...]) -> logits [beams, words], hidden [beams, ...]
Step = Callable[[NDArray[np.int32], Floats, Floats], Sequence[Floats]]

MAX_BEAM = 64
MAX_WORDS = 200


@dataclass(frozen=True)
class SearchOptions:
    """Finished sentences rank by log-probability / length ** length_penalty, so a higher penalty says more."""

    beam: int = 3
    max_words: int = 30
    length_penalty: float = 1.0

    def __post_init__(self) -> None:
        if not 1 <= self.beam <= MAX_BEAM:
            raise ValueError(f"beam must be from 1 to {MAX_BEAM}, not {self.beam}")
        if not 1 <= self.max_words <= MAX_WORDS:
            raise ValueError(f"max_words must be from 1 to {MAX_WORDS}, not {self.max_words}")
        if not 0 <= self.length_penalty <= 5:
            raise ValueError(f"length_penalty must be from 0 to 5, not {self.length_penalty}")

    def score(self, sentence: "Hypothesis") -> float:
        return float(sentence.log_probability / sentence.steps**self.length_penalty)


@dataclass(frozen=True)
class Decoding:
    """A decoder that has seen a photo: `memory` and `hidden` are what `start` gave, one row each."""

    step: Step
    memory: Floats
    hidden: Floats
    vocabulary: Vocabulary


@dataclass(frozen=True)
class Hypothesis:
    """A sentence so far. `steps` counts the choices in `log_probability`, the end token among them.

    `entropies` says how widely the decoder spread its bets, in nats, where it chose each token.
    """

    tokens: Tokens = ()
    log_probability: float = 0.0
    steps: int = 0
    entropies: tuple[float, ...] = ()

    @property
    def mean_log_probability(self) -> float:
        return self.log_probability / self.steps

    @property
    def confidence(self) -> float:
        """The geometric mean of the choices' probabilities."""
        return math.exp(self.mean_log_probability)


class BeamSearch:
    """One photo's search, apart from the model: give `advance` the logits that follow `last_tokens`, until `done`.

    A beam that ends gives up its place, so the search narrows and stops when all have ended.
    """

    def __init__(self, vocabulary: Vocabulary, options: SearchOptions) -> None:
        self.vocabulary, self.options = vocabulary, options
        self.alive = [Hypothesis()]
        self._finished: list[Hypothesis] = []
        self._likeliest = self.alive[0]

    @property
    def done(self) -> bool:
        return not self.alive or len(self.alive[0].tokens) >= self.options.max_words

    @property
    def last_tokens(self) -> NDArray[np.int32]:
        return np.array([beam.tokens[-1] if beam.tokens else self.vocabulary.start for beam in self.alive], np.int32)

    def advance(self, logits: Floats) -> list[int]:
        """Take logits [beams, words]. Return, for each beam that goes on, the row that it came from."""
        totals, entropies = _log_softmax(logits)
        for row, beam in enumerate(self.alive):
            totals[row] += beam.log_probability
            totals[row, forbidden_next(beam.tokens, self.vocabulary)] = -np.inf
        parents, self.alive, rows = self.alive, [], []
        for row, token, total in _take_best(totals, self.options.beam - len(self._finished)):
            said, spreads = parents[row].tokens, parents[row].entropies
            if token == self.vocabulary.end:
                self._finished.append(Hypothesis(said, total, len(said) + 1, spreads))
            else:
                self.alive.append(Hypothesis((*said, token), total, len(said) + 1, (*spreads, entropies[row])))
                rows.append(row)
        self._likeliest = self.alive[0] if self.alive else self._likeliest
        return rows

    def ranked(self) -> list[Hypothesis]:
        """The sentences, best first. If no beam ended in time, the likeliest is cut at its last whole phrase."""
        if self._finished:
            return sorted(self._finished, key=self.options.score, reverse=True)
        tokens = trim(self._likeliest.tokens, self.vocabulary)
        if not tokens:
            raise SeesayError.of("model_silent")
        return [replace(self._likeliest, tokens=tokens, entropies=self._likeliest.entropies[: len(tokens)])]


def search(decoding: Decoding, options: SearchOptions) -> Hypothesis:
    """Return the best sentence."""
    return n_best(decoding, options)[0]


def n_best(decoding: Decoding, options: SearchOptions) -> list[Hypothesis]:
    """Return every sentence that a beam finished, best first."""
    *_, beams = _steps(decoding, options)
    return beams.ranked()


def stream(decoding: Decoding, max_words: int) -> Iterator[int]:
    """Yield the greedy sentence's tokens. A function word waits for the next word, since it may be cut."""
    told = 0
    for beams in _steps(decoding, SearchOptions(beam=1, max_words=max_words)):
        if beams.alive:
            certain = trim(beams.alive[0].tokens, decoding.vocabulary)
            yield from certain[told:]
            told = len(certain)


def _steps(decoding: Decoding, options: SearchOptions) -> Iterator[BeamSearch]:
    """Yield the search after each step."""
    beams, hidden = BeamSearch(decoding.vocabulary, options), decoding.hidden
    memory = decoding.memory.repeat(options.beam, axis=0)
    while not beams.done:
        logits, hidden = decoding.step(beams.last_tokens, memory[: len(beams.alive)], hidden)
        hidden = hidden[beams.advance(logits)]
        yield beams


def _log_softmax(logits: Floats) -> tuple[Floats, list[float]]:
    """With each row's entropy."""
    shifted: Floats = logits - logits.max(axis=1, keepdims=True)
    odds = np.exp(shifted)
    sums = odds.sum(axis=1)
    shifted -= np.log(sums)[:, None]
    # The floor keeps a word of no chance from adding 0 times infinity.
    return shifted, (-np.einsum("ij,ij->i", odds, np.maximum(shifted, -100)) / sums).tolist()


def _take_best(totals: Floats, count: int) -> Iterator[tuple[int, int, float]]:
    """Strike out the highest finite scores, and yield each after its row and column. For a few, this beats sorting."""
    for _ in range(count):
        row, column = divmod(int(totals.argmax()), totals.shape[1])
        total = float(totals[row, column])
        if not math.isfinite(total):
            return
        totals[row, column] = -np.inf
        yield row, column, total
