"""Plot results/injection.csv beside the paper's figures, as docs/injection.png, and print the table for the docs.

injection_paper.csv is Table 1 of Keskin et al. 2021, doi:10.31590/ejosat.1013329.
"""

import csv
from pathlib import Path
from statistics import fmean, stdev

from matplotlib.figure import Figure
from scipy.stats import spearmanr

from benchmarks.recording import DOCS, RESULTS

HERE = Path(__file__).parent
COLOURS = {"init": "#0072b2", "pre": "#e69f00", "par": "#009e73", "merge": "#cc79a7"}


def main() -> None:
    ours, paper = _read(RESULTS / "injection.csv"), _read(HERE / "injection_paper.csv")
    names = sorted(ours.keys() & paper.keys(), key=lambda name: float(paper[name]["CIDEr"]))
    marks = {name: " *" if ours[name].get("all_data") == "False" else "" for name in names}

    def column(key: str, table: dict[str, dict[str, str]] = ours) -> list[float]:
        return [float(table[name][key]) for name in names]

    first = ours[names[0]]
    spread = column("CIDEr_standard_error") if "CIDEr_standard_error" in first else None
    figure = Figure(figsize=(11, 5), layout="constrained")
    panels = [
        ("CIDEr in the paper", column("CIDEr", paper), None, "%.3f"),
        (f"CIDEr on {first['encoder']}", column("CIDEr"), spread, "%.3f"),
        ("Decoder's parameters, millions", [count / 1e6 for count in column("parameters")], None, "%.1f"),
    ]
    for axes, (title, values, errors, form) in zip(figure.subplots(1, len(panels), sharey=True), panels, strict=True):
        bars = axes.barh(
            [name + marks[name] for name in names],
            values,
            xerr=errors,
            color=[COLOURS[ours[name]["injection"]] for name in names],
        )
        axes.bar_label(bars, [form % value for value in values], padding=2, fontsize="small")
        axes.set(title=title, xlim=(0, 1.2 * max(values)))
    if any(marks.values()):
        figure.supxlabel("* learned from less data", fontsize="small")
    figure.savefig(DOCS / "injection.png", dpi=90)

    for name in reversed(names):
        row = ours[name]
        cells = paper[name]["CIDEr"], *(row.get(score) for score in ("CIDEr", "BLEU-4", "METEOR", "SPICE"))
        scores = [f"{float(value):.3f}" if value else "" for value in cells]
        size = f"{int(row['parameters']) / 1e6:.1f}"
        print("|", " | ".join([f"`{name}`{marks[name]}", *scores, size, row.get("step_us", "")]), "|")
    print(*summarize(ours, paper), sep="\n")


def summarize(ours: dict[str, dict[str, str]], paper: dict[str, dict[str, str]]) -> list[str]:
    """The rank correlation, over the paper's designs that learned all the data, and each design's spread over seeds."""
    ranked = [name for name in ours if name in paper and ours[name].get("all_data") != "False"]
    lines = []
    if len(ranked) > 2:
        correlation = spearmanr(*([float(table[name]["CIDEr"]) for name in ranked] for table in (ours, paper)))[0]
        lines.append(f"Spearman's correlation with the paper, over {len(ranked)} designs: {correlation:.2f}")
    for name in paper:
        ciders = [float(row["CIDEr"]) for design, row in ours.items() if design.partition(" with seed")[0] == name]
        if len(ciders) > 1:
            lines.append(f"{name}, over {len(ciders)} seeds: CIDEr {fmean(ciders):.3f}, deviation {stdev(ciders):.3f}")
    return lines


def _read(path: Path) -> dict[str, dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as table:
        return {row["design"]: row for row in csv.DictReader(table)}


if __name__ == "__main__":
    main()
