"""Bar, line, scatter and pie charts. Pillow draws them, since matplotlib takes 100 ms over one."""

from itertools import accumulate, pairwise
from random import Random

from PIL import Image

from drawings import canvas as c
from drawings.camera import maybe_photographed
from drawings.canvas import Canvas, Colour

_LEFT, _TOP = 55, 55


def any_chart(rng: Random) -> Image.Image:
    (ground, ink), font = c.theme(rng, 0.18), rng.choice(c.SANS)
    chart = Canvas.plain(c.any_size(rng, 1, 1.9, 480), ground)
    colours = [c.hsv(rng, value=(0.55, 0.95)) for _ in range(8)]
    chart.write((chart.w / 2, 24), c.words(rng, 1, 4), font, rng.randint(15, 24), ink, 0.5)
    kind = rng.choice((_bars, _bars, _lines, _lines, _pie))
    if kind is not _pie:
        _axes(rng, chart, font, ink, c.mix(ground, ink, rng.choice((0, 0.15))))
    series = kind(rng, chart, colours, font, ink)
    for i in range(series if series > 1 else 0):
        chart.rectangle((chart.w - 105, 50 + 18 * i, chart.w - 94, 61 + 18 * i), colours[i])
        chart.write((chart.w - 88, 55 + 18 * i), c.words(rng), font, 12, ink)
    return maybe_photographed(rng, chart.image, 0.12)


def _place(chart: Canvas, across: float, up: float) -> c.Point:
    return _LEFT + across * (chart.w - _LEFT - 25), chart.h - 45 - up * (chart.h - 45 - _TOP)


def _axes(rng: Random, chart: Canvas, font: str, ink: Colour, grid: Colour) -> None:
    unit = rng.choice((0, 1, 5, 10, 20, 100))
    for tick in range(6 if unit else 0):
        x, y = _place(chart, 0, tick / 5)
        chart.line([(x, y), _place(chart, 1, tick / 5)], grid)
        chart.write((x - 8, y), str(tick * unit), font, 12, ink, 1)
    chart.line([_place(chart, 0, 1), _place(chart, 0, 0), _place(chart, 1, 0)], ink, rng.randint(1, 2))


def _name_columns(rng: Random, chart: Canvas, count: int, font: str, ink: Colour) -> None:
    years = count > 7 or rng.random() < 0.4
    for i in range(count):
        name = str(2010 + i) if years else c.words(rng)
        chart.write((_place(chart, (i + 0.5) / count, 0)[0], chart.h - 30), name, font, 12, ink, 0.5)


def _bars(rng: Random, chart: Canvas, colours: list[Colour], font: str, ink: Colour) -> int:
    count, series, fill = rng.randint(3, 10), rng.choice((1, 1, 1, 2, 3)), rng.uniform(0.5, 0.92)
    motley, lying = series == 1 and rng.random() < 0.4, rng.random() < 0.2
    for i in range(count):
        for j in range(series):
            near, far = ((i + (1 - fill) / 2 + fill * k / series) / count for k in (j, j + 1))
            value = rng.uniform(0.1, 0.97)
            corners = [(0, far), (value, near)] if lying else [(near, value), (far, 0)]
            chart.rectangle([_place(chart, *corner) for corner in corners], colours[i % 8 if motley else j])
    _name_columns(rng, chart, count, font, ink)
    return series


def _lines(rng: Random, chart: Canvas, colours: list[Colour], font: str, ink: Colour) -> int:
    count, series = rng.choice((6, 9, 12, 30, 80)), rng.choice((1, 1, 2, 3))
    scatter = count >= 30 and rng.random() < 0.4
    marked = scatter or (count < 30 and rng.random() < 0.5)
    for colour in colours[:series]:
        walk = list(accumulate(rng.gauss(0.15, 1) for _ in range(count)))
        low, span = min(walk), (max(walk) - min(walk)) * rng.uniform(1.15, 1.8)
        points = [_place(chart, (i + 0.5) / count, 0.08 + (value - low) / span) for i, value in enumerate(walk)]
        if not scatter:
            chart.line(points, colour, rng.randint(2, 4))
        for point in points if marked else ():
            chart.circle(point, 4, colour)
    _name_columns(rng, chart, 6, font, ink)
    return series


def _pie(rng: Random, chart: Canvas, colours: list[Colour], font: str, ink: Colour) -> int:
    edges = [0, *accumulate(rng.uniform(1, 6) for _ in range(rng.randint(2, 7)))]
    x, y, radius = chart.w * 0.44, chart.h * 0.55, chart.h * rng.uniform(0.28, 0.39)
    box, hole = (x - radius, y - radius, x + radius, y + radius), rng.random() < 0.3
    for colour, (start, end) in zip(colours, pairwise(360 * edge / edges[-1] - 90 for edge in edges), strict=False):
        chart.arc(box, start, end, colour, round(radius * 0.4)) if hole else chart.pieslice(box, start, end, colour)
    if hole:
        chart.write((x, y), f"{rng.randint(5, 95)}%", font, 30, ink, 0.5)
    return len(edges) - 1
