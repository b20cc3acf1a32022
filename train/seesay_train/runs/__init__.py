"""Runs: trained models as folders, and how they are written, opened and resumed."""

from seesay_train.runs.files import DEFAULT_RUN, RUN_FILE, check_vacant, find_run, vocabulary_file
from seesay_train.runs.records import FORMAT_VERSION, EncoderRecord, EpochRecord, RunRecord
from seesay_train.runs.run import Run, save_calibration

__all__ = [
    "DEFAULT_RUN",
    "FORMAT_VERSION",
    "RUN_FILE",
    "EncoderRecord",
    "EpochRecord",
    "Run",
    "RunRecord",
    "check_vacant",
    "find_run",
    "save_calibration",
    "vocabulary_file",
]
