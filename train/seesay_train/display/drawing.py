"""Strips of made-up displays, cut as loosely as a detector cuts them, with the place of each character."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from seesay.readers.display.rules import DISPLAY
from seesay_train.display.glyphs import TALL, Mask, printed_words, scaled, seven_segment_faces

Grey = NDArray[np.float32]

HEIGHT, WIDTH = DISPLAY.strip_height, 144
# The board that a row is laid out on, with the row's top at _TOP.
_BOARD, _TOP = (4 * TALL, 16 * TALL), 3 * TALL // 2
_MESSAGES = ["Err", "E", "Lo", "L0", "H1", "0FF", "0n", "End", "P", "F", "C", "U", "A", "d", "t", "0L", "H"]


@dataclass(frozen=True)
class Placed:
    """A character, with the column of its middle and the rows of its top and bottom. "?" is one that is flipped."""

    character: str
    x: float
    top: float
    bottom: float


class Painter:
    def __init__(self, seed: int) -> None:
        self._random, self._noise = Random(seed), np.random.default_rng(seed)
        self._faces = seven_segment_faces(self._random, 250)
        self._words = printed_words(self._random, 900)
        self._grain = self._noise.standard_normal((8 * HEIGHT, 4 * WIDTH), np.float32)

    def strip(self) -> tuple[Grey, list[Placed]]:
        """Grey levels from 0 to 255, [HEIGHT, WIDTH]."""
        random, board = self._random, np.zeros(_BOARD, np.uint8)
        placed: list[Placed] = []
        if random.random() < 0.14:
            left, right = 4 * TALL, self._print_row(board, 4 * TALL, _TOP, 1.0, random.randint(1, 3))
        else:
            placed, left, right = self._number(board, 4 * TALL, _TOP, 1.0, self._text())
        self._clutter(board, left, right)
        window = self._window(left, right)
        move, is_flipped = self._camera(left, right, "".join(one.character for one in placed))
        large = cv2.warpAffine(board, 2 * move, (2 * WIDTH, 2 * HEIGHT))
        ink = cv2.resize(large, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA).astype(np.float32)
        pixels = self._photograph(ink / np.float32(255), np.round(16 * (window @ move.T)).astype(np.int32))
        return pixels, [_moved(one, move, is_flipped) for one in placed]

    def _text(self) -> str:
        random = self._random
        digits = "".join(random.choices("00112345678901234567890", k=random.choice([1, 2, 3, 3, 4, 4, 5, 6, 7, 8])))
        kind = random.random()
        if kind < 0.08:
            return random.choice(_MESSAGES) + digits[: random.choice([0, 0, 1, 2])]
        if len(digits) > 1 and kind < 0.75:
            cut = max(1, len(digits) - random.choice([1, 1, 2, 2, 3]))
            digits = digits[:cut] + (":" if kind < 0.17 else ".") + digits[cut:]
        return "-" * (random.random() < 0.12) + digits + random.choice("CF") * (random.random() < 0.03)

    def _number(self, board: Mask, left: int, top: int, size: float, text: str) -> tuple[list[Placed], int, int]:
        """Lay out a row of segments, perhaps over their faint unlit ones. Returns it, and its two ends."""
        random, face = self._random, self._random.choice(self._faces)
        height, bottom = size * TALL, top + size * TALL
        width, gap = height * random.uniform(0.36, 0.62), height * random.uniform(0.07, random.choice([0.2, 0.42]))
        ghost = random.choice([0, 0, random.uniform(0.03, 0.2)])
        dot, sink = height * random.triangular(0.022, 0.085, 0.028), height * random.triangular(-0.03, 0.09, 0)
        room, small = (
            random.choice([0, 0, 1]) * max(0, 3 * dot - gap),
            random.choice([1] * 5 + [random.uniform(0.42, 0.8)]),
        )
        placed, x = [], float(left)
        for before in range(1, random.randint(1, 4) if ghost else 0):
            _paste(board, scaled(face["8"], width, height), x - before * (width + gap), top, ghost)
        for character in text:
            if character in ".:":
                extra = max(room, 3.5 * dot - gap + random.uniform(0, 0.2) * height) if character == ":" else room
                middle, x = x + (extra - gap) / 2, x + extra
                rows = [bottom - dot + sink] if character == "." else [top + 0.3 * height, top + 0.7 * height]
                for y in rows:
                    self._dot(board, middle + random.uniform(-0.3, 0.2) * gap, y, dot, random.uniform(0.75, 1))
                placed.append(Placed(character, middle, rows[0], rows[-1]))
                if character == "." or random.random() < 0.2:
                    width, height, gap = width * small, height * small, gap * small
                continue
            if ghost:
                _paste(board, scaled(face["8"], width, height), x, bottom - height, ghost)
                self._dot(board, x + width + gap / 2, bottom - dot + sink, dot, ghost * (room == 0))
            _paste(board, scaled(face[character], width, height), x, bottom - height, random.uniform(0.85, 1))
            placed.append(Placed(character, x + width * (0.85 if character == "1" else 0.5), bottom - height, bottom))
            x += width + gap
        return placed, left, round(x - gap)

    def _dot(self, board: Mask, x: float, y: float, radius: float, strength: float = 1.0) -> None:
        mask = np.full((12, 12), 255, np.uint8)
        if self._random.random() < 0.6:
            mask = np.asarray(cv2.circle(0 * mask, (6, 6), 6, 255, -1), np.uint8)
        tall = radius * self._random.uniform(1.9, 2.8)
        _paste(board, scaled(mask, 2 * radius, tall), x - radius, y + radius - tall, strength)

    def _print_row(self, board: Mask, x: float, top: float, size: float, count: int) -> int:
        squeeze = self._random.uniform(0.55, 1.05)
        for word in self._random.choices(self._words, k=count):
            word = scaled(word, word.shape[1] * size * squeeze, size * TALL)
            _paste(board, word, x, top)
            x += word.shape[1] + 0.4 * size * TALL
        return round(min(x - 0.4 * size * TALL, _BOARD[1]))

    def _clutter(self, board: Mask, left: int, right: int) -> None:
        """Units and icons at each end, other rows above and below, scratches and dust."""
        random, uniform = self._random, self._random.uniform
        for _ in range(random.choice([0, 1, 1, 2])):
            size = uniform(0.2, 0.55)
            self._print_row(board, right + uniform(0.05, 0.5) * TALL, _TOP + uniform(0, 1.15 - size) * TALL, size, 1)
        for row in range(random.choice([0, 0, 0, 1, 2, 2])):
            icon = scaled(random.choice(self._words)[:, :70], uniform(0.3, 0.8) * TALL, uniform(0.25, 0.56) * TALL)
            icon = 255 - np.pad(icon, 3) if random.random() < 0.5 else icon
            _paste(board, icon, left - icon.shape[1] - uniform(0.08, 0.5) * TALL, _TOP + (0.6 * row - 0.1) * TALL)
        for is_above in (True, False):
            size, gap, kind = uniform(0.25, 1.0), uniform(0.14, 0.5) * TALL, random.random()
            x, top = (
                round(uniform(left - TALL, right - TALL)),
                _TOP - gap - size * TALL if is_above else _TOP + TALL + gap,
            )
            if kind < 0.3:
                self._print_row(board, x, top, min(size, 0.5), 2)
            elif kind < 0.4:
                self._number(board, x, round(top), size, self._text()[:4])
        for _ in range(random.choice([0, 0, 0, 1, 3])):
            x, y = round(uniform(left - TALL, right + TALL)), round(uniform(0.8, 3) * TALL)
            reach = random.choice([2, TALL])
            end = x + random.randint(-reach, reach), y + random.randint(-reach, reach)
            cv2.line(board, (x, y), end, random.randint(30, 150), 1)
        if random.random() < 0.12:
            x = round(random.choice([left - uniform(0.15, 1) * TALL, right + uniform(0.15, 1) * TALL]))
            top, bottom = round(_TOP - uniform(0.2, 1) * TALL), round(_TOP + uniform(1.2, 2) * TALL)
            cv2.line(board, (x, top), (x, bottom), random.randint(100, 255), random.randint(2, 8))

    def _window(self, left: int, right: int) -> NDArray[np.float64]:
        """The corners of the glass, as [4, (x, y, 1)]."""
        near = [self._random.uniform(0.06, self._random.choice([0.4, 1.2])) * TALL for _ in range(4)]
        x0, x1, y0, y1 = left - 3 * near[0], right + 2.5 * near[1], _TOP - near[2], _TOP + TALL + near[3] + 3
        return np.array([[x0, y0, 1], [x1, y0, 1], [x1, y1, 1], [x0, y1, 1]])

    def _camera(self, left: int, right: int, text: str) -> tuple[NDArray[np.float64], bool]:
        """The map from the board to the strip. It flips only a row that would show it."""
        random, uniform = self._random, self._random.uniform
        share = random.triangular(0.45, 0.98, 0.78)
        down = share * HEIGHT / TALL
        across, tilt = down * uniform(1.0, 1.7), random.gauss(0, 0.025)
        slant = random.choice([0, uniform(0, 0.22)]) + random.gauss(0, 0.06)
        linear = np.array([[across, -slant * across], [tilt * across, down]])
        is_flipped = len(set(text) - set(".:-")) > 1 and bool(set(text) & set("1347")) and random.random() < 0.09
        if is_flipped:
            linear = np.diag([-1, random.choice([-1, -1, 1])]) @ linear
        spare = abs(WIDTH / across - (right - left)) / 2 + 0.2 * TALL
        middle = (left + right) / 2 + uniform(-spare, spare), _TOP + TALL / 2
        target = WIDTH / 2, HEIGHT * (0.5 + random.triangular(-1, 1) * (0.56 - share / 2))
        return np.column_stack([linear, target - linear @ middle]), is_flipped

    def _photograph(self, ink: Grey, window: NDArray[np.int32]) -> Grey:
        """Ink on glass in a case, under uneven light, with glare, blur, grain and JPEG's blocks."""
        random, uniform = self._random, self._random.uniform
        ink = ink * np.clip(1 + self._field(2, random.randint(2, 8)) * uniform(0, 0.28), 0.45, 1.2)
        if random.random() < 0.25:
            glass, contrast = uniform(3, 90), uniform(40, 260)
            ink = ink + _blurred(ink, uniform(1, 3)) * uniform(0, 0.8)
        else:
            glass = uniform(22, 250)
            contrast = -glass * uniform(0.14, 0.95)
        pixels = glass + contrast * ink
        for _ in range(random.choice([0, 1, 1, 2])):
            edge = self._field(random.randint(2, 4), random.randint(3, 12)) - uniform(0, 1)
            pixels += np.clip(edge * random.choice([0.5, 1, 8]), 0, 1) * abs(contrast) * uniform(-0.4, 1.1)
        if random.random() < 0.7:
            inside = np.zeros((HEIGHT, WIDTH), np.uint8)
            cv2.fillConvexPoly(inside, window, 255, cv2.LINE_AA, 4)
            pixels += (uniform(0, 255) - pixels) * (1 - inside.astype(np.float32) / 255)
            if random.random() < 0.6:
                rim = cv2.polylines(0 * inside, [window], True, 255, random.randint(1, 3), cv2.LINE_AA, 4)
                pixels += (random.choice([uniform(0, glass), uniform(0, 255)]) - pixels) * rim.astype(np.float32) / 255
        pixels = _blurred(pixels * (1 + self._field(2, 4) * uniform(0, 0.16)), random.triangular(0.2, 1.25, 0.2))
        row, column = random.randrange(7 * HEIGHT), random.randrange(3 * WIDTH)
        grain = _blurred(self._grain[row : row + HEIGHT, column : column + WIDTH], uniform(0.2, 1))
        levels = np.clip(pixels + grain * min(9, abs(contrast) * uniform(0, 0.16)), 0, 255).astype(np.uint8)
        if abs(contrast) > 30 and random.random() < 0.25:
            packed = cv2.imencode(".jpg", levels, [cv2.IMWRITE_JPEG_QUALITY, random.randint(45, 90)])[1]
            return np.asarray(cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE), np.float32)
        return np.asarray(levels, np.float32)

    def _field(self, rows: int, columns: int) -> Grey:
        knots = self._noise.standard_normal((rows, columns), np.float32)
        return np.asarray(cv2.resize(knots, (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC), np.float32)


def _blurred(pixels: Grey, sigma: float) -> Grey:
    return np.asarray(cv2.GaussianBlur(pixels, (0, 0), sigma), np.float32)


def _paste(board: Mask, mask: Mask, x: float, y: float, strength: float = 1.0) -> None:
    left, top = round(x), round(y)
    if left >= 0 and top >= 0 and strength:
        under = board[top : top + len(mask), left : left + mask.shape[1]]
        np.maximum(under, (mask[: len(under), : under.shape[1]] * np.float32(strength)).astype(np.uint8), out=under)


def _moved(one: Placed, move: NDArray[np.float64], is_flipped: bool) -> Placed:
    (x0, x1), rows = move @ np.array([[one.x, one.x], [one.top, one.bottom], [1, 1]])
    character = "?" if is_flipped and one.character not in ".:" else one.character
    return Placed(character, (x0 + x1) / 2, min(rows), max(rows))
