"""Runs that are stopped, killed or shared between processes."""

import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import torch

from seesay.bundle.manifest import ValidationRecord
from seesay.cli import main
from seesay_train.runs import Run, checkpoints
from seesay_train.training import epochs as training
from seesay_train.training.steps import Trainer

# Six steps an epoch. Between them, these settings use every kind of state.
SETTINGS = ["--set", "epochs=2", "fine_tune_epochs=1", "language_model_epochs=1"]


def content(run):
    record = json.loads((run / "run.json").read_bytes())
    history = [{**epoch, "seconds": 0} for epoch in record["history"]]
    return {file.name: file.read_bytes() for file in run.iterdir()} | {"run.json": {**record, "history": history}}


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory, train_arguments):
    out = tmp_path_factory.mktemp("unbroken")
    assert main([*train_arguments, *SETTINGS, "--out", str(out)]) == 0
    return out


@pytest.fixture
def stop(seesay, train_arguments, monkeypatch):
    """Train until just before a function's nth call."""

    def run(out, owner, name, nth, *arguments):
        original, calls = getattr(owner, name), itertools.count(1)

        def stopping(*arguments):
            if next(calls) == nth:
                raise KeyboardInterrupt
            return original(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(training, "_STEPS_BETWEEN_CHECKPOINTS", 4)
            patch.setattr(training, "_LEAST_SECONDS_BETWEEN_CHECKPOINTS", 0)
            patch.setattr(owner, name, stopping)
            assert seesay(*train_arguments, *SETTINGS, *arguments, "--out", out).status == 130

    return run


@pytest.mark.parametrize(
    ("owner", "name", "nth"),
    [
        *[(Trainer, "step", nth) for nth in (1, 6, 12)],
        # Every file is synced just before it takes its name.
        *[(os, "fsync", nth) for nth in (1, 3, 6, 7, 10, 13, 14, 15, 16)],
    ],
)
def test_a_run_stopped_at_any_point_ends_the_same(seesay, train_arguments, unbroken, stop, tmp_path, owner, name, nth):
    stop(tmp_path, owner, name, nth)
    assert seesay(*train_arguments, *SETTINGS, "--resume", "--out", tmp_path).status == 0
    assert content(tmp_path) == content(unbroken)


def test_a_self_critical_epoch_resumes_to_the_same_end(seesay, train_arguments, stop, tmp_path):
    more = ["--set", "self_critical_epochs=1"]
    stop(tmp_path / "stopped", Trainer, "step", 12, *more)
    for name in ("stopped", "unbroken"):
        assert seesay(*train_arguments, *SETTINGS, *more, "--resume", "--out", tmp_path / name).status == 0
    assert content(tmp_path / "stopped") == content(tmp_path / "unbroken")


def test_a_best_epoch_that_only_the_checkpoint_holds_is_kept(seesay, train_arguments, stop, tmp_path, monkeypatch):
    def first_is_best(job, found, fine_tuned):
        return ValidationRecord(found.name, found.lang, 3, 0.1 if fine_tuned else 0.9)

    monkeypatch.setattr(training.EpochLoop, "_validate", first_is_best)
    with monkeypatch.context() as patch:
        due = iter([False, False, True])
        patch.setattr(training, "_is_long_ago", lambda _: next(due))
        stop(tmp_path / "stopped", Trainer, "step", 12)
    assert not (tmp_path / "stopped" / "decoder.safetensors").exists()
    for name in ("stopped", "unbroken"):
        assert seesay(*train_arguments, *SETTINGS, "--resume", "--out", tmp_path / name).status == 0
    assert content(tmp_path / "stopped") == content(tmp_path / "unbroken")


def test_resuming_does_not_repeat_saved_steps(seesay, train_arguments, stop, tmp_path):
    stop(tmp_path, Trainer, "step", 12)
    outcome = seesay(*train_arguments, *SETTINGS, "--resume", "--out", tmp_path)
    assert any(line.endswith("resuming after step 10 of 12") for line in outcome.err)


def test_a_killed_process_resumes(seesay, train_arguments, unbroken, tmp_path):
    command = [*train_arguments, *SETTINGS, "--resume", "--out", str(tmp_path)]
    with subprocess.Popen([sys.executable, "-m", "seesay", *command], stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "epoch 1 of 2" in line)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert seesay(*command).status == 0
    assert content(tmp_path) == content(unbroken)


def test_resuming_a_finished_run_changes_nothing(seesay, train_arguments, unbroken, tmp_path):
    run = shutil.copytree(unbroken, tmp_path / "run")
    outcome = seesay(*train_arguments, *SETTINGS, "--resume", "--out", run)
    assert (outcome.status, outcome.err, content(run)) == (0, [], content(unbroken))


def test_a_stopped_run_is_kept_from_all_but_its_own_command(seesay, train_arguments, data, stop, tmp_path):
    stop(tmp_path, Trainer, "step", 8)
    before = content(tmp_path)
    for more, cause in [
        ([], "add --resume"),
        (["--resume", "--set", "epochs=3"], "epochs was 2, not 3"),
        (["--resume", "--train", data / "train.en.json"], "captions, photos or encoder have changed"),
    ]:
        assert cause in seesay(*train_arguments, *SETTINGS, *more, "--out", tmp_path).err[-1]
    assert content(tmp_path) == before

    command = [*train_arguments, *SETTINGS, "--resume", "--out", tmp_path]
    with checkpoints.claim(tmp_path):
        assert "another job" in seesay(*command).err[0]
    (tmp_path / "checkpoint.safetensors").write_bytes(before["checkpoint.safetensors"][:-9])
    assert "checkpoint.safetensors is damaged" in seesay(*command).err[0]
    (tmp_path / "checkpoint.safetensors").unlink()
    assert "no checkpoint.safetensors" in seesay(*command).err[0]


def test_resume_leaves_a_folder_of_other_files_alone(seesay, train_arguments, tmp_path):
    (tmp_path / "notes.txt").touch()
    assert "holds no run" in seesay(*train_arguments, "--resume", "--out", tmp_path).err[0]
    assert list(tmp_path.iterdir()) == [tmp_path / "notes.txt"]


def test_two_processes_resume_a_run_and_learn_what_one_does(seesay, train_arguments, stop, tmp_path):
    # Each language's last batch has one caption, so one process is then left with none.
    exact = ["--set", "dropout=0", "feature_dropout=0", "patch_dropout=0", "batch_size=23", "learning_rate=0.001"]
    command = [*train_arguments, *SETTINGS, *exact, "--resume", "--out"]
    seesay(*command, tmp_path / "one")
    stop(tmp_path / "two", Trainer, "step", 1, *exact)
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2", "--local-addr", "127.0.0.1"]
    done = subprocess.run(
        [*torchrun, "--standalone", "-m", "seesay", *command, tmp_path / "two"],
        env={**os.environ, "CUDA_VISIBLE_DEVICES": ""},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert (done.stdout.count("Wrote"), done.stderr.count("epoch 2 of 2")) == (1, 1)
    one, two = (Run.load(Path(tmp_path, name)) for name in ("one", "two"))
    assert [epoch.loss for epoch in two.record.history] == pytest.approx([e.loss for e in one.record.history], rel=1e-3)
    assert two.record.best.validation == one.record.best.validation
    torch.testing.assert_close(two.decoder.words.state_dict(), one.decoder.words.state_dict(), atol=3e-4, rtol=1e-3)
