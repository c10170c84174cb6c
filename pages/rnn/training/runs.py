"""Which of the visitor's results belong to the present settings."""

import io
import zipfile
from dataclasses import dataclass

import numpy as np

from core.rnn.model import CharacterModel
from core.rnn.plan import RnnSettings
from core.rnn.storage import load_model

from ...runtime.kept import Kept
from ...runtime.memory import cached
from ...runtime.state import finished, outdated, to_show
from ..settings import Settings
from ..state import State
from .results import ContestAbout, ContestInputs, RunAbout, RunInputs
from .state import source_of


def run_inputs(settings: Settings, state: State) -> RunInputs:
    is_timed = settings.budget == "seconds"
    chosen = RnnSettings(
        settings.cell,
        seconds=settings.seconds if is_timed else None,
        steps=None if is_timed else settings.steps,
        seed=settings.seed,
        hidden=settings.hidden or None,
        optimiser=settings.optimiser,
        rate=settings.rate,
        dropout=None if settings.dropout else 0.0,
        clip=settings.clip,
    )
    return RunInputs(source_of(settings, state).identity, chosen)


def run_on_screen(settings: Settings, state: State) -> Kept[RunAbout] | None:
    """A stopped run never hides a finished one of the same settings. Runs on other texts are left out."""
    inputs = run_inputs(settings, state)
    runs = tuple(run for run in state.runs if run.about.inputs.text == inputs.text)
    whole = (run for run in runs if not run.about.stopped and not outdated(run, inputs))
    return next(whole, to_show(runs, inputs))


def finished_run(settings: Settings, state: State) -> Kept[RunAbout]:
    return finished(tuple(run for run in state.runs if not run.about.stopped), run_inputs(settings, state))


def contest_inputs(settings: Settings, state: State) -> ContestInputs:
    return ContestInputs(source_of(settings, state).identity, settings.steps, settings.seed)


def contest_on_screen(settings: Settings, state: State) -> Kept[ContestAbout] | None:
    inputs = contest_inputs(settings, state)
    return to_show(tuple(each for each in state.contests if each.about.inputs.text == inputs.text), inputs)


def finished_contest(settings: Settings, state: State) -> Kept[ContestAbout]:
    return finished(state.contests, contest_inputs(settings, state))


@dataclass(frozen=True)
class Entries:
    """A contest's content, by cell."""

    models: dict[str, CharacterModel]
    scores: dict[str, np.ndarray]  # the loss at each held-out character


@cached
def entries_of(contest: Kept[ContestAbout]) -> Entries:
    entries = Entries({}, {})
    with zipfile.ZipFile(io.BytesIO(contest.content())) as archive:
        for curves in contest.about.curves:
            entries.models[curves.cell] = load_model(archive.read(f"{curves.cell}.safetensors"))
            scores = np.load(io.BytesIO(archive.read(f"{curves.cell}.npy")), allow_pickle=False)
            entries.scores[curves.cell] = scores.astype(float)
    return entries
