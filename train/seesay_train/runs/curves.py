"""A run's loss and validation scores, epoch by epoch, as a picture."""

import warnings
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from seesay.files import replacing
from seesay_train.runs.records import RunRecord

CURVES_FILE = "curves.png"


def save_curves(record: RunRecord, folder: Path) -> None:
    figure = Figure(figsize=(9, 3.5), layout="constrained")
    loss, cider = figure.subplots(1, 2)
    epochs = [epoch.epoch for epoch in record.history]
    loss.plot(epochs, [epoch.loss for epoch in record.history], marker=".")
    lines, names = [], []
    for scores in zip(*(epoch.validation for epoch in record.history), strict=True):
        lines += cider.plot(epochs, [score.cider for score in scores], marker=".")
        names.append(f"{scores[0].file} ({scores[0].lang})")
    lines.append(cider.axvline(record.best.epoch, color="grey", linestyle=":"))
    for label in cider.legend(lines, [*names, "epoch kept"], fontsize="small").get_texts():
        label.set_parse_math(False)  # A file's name may hold dollar signs.
    for axes, title in [(loss, "Training loss"), (cider, "Validation CIDEr")]:
        axes.set(title=title, xlabel="epoch")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    with replacing(folder / CURVES_FILE) as partial, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The font has no Chinese, which a file's name may be.
        figure.savefig(partial, format="png", dpi=100)
