"""Trains one network, resuming from its checkpoint."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import torch
from tqdm import tqdm

from datasets.drawing.art import load_art
from datasets.tiles.photographed import MixedTiles, label_photos
from models.inherit import inherit
from models.lessons import LESSONS
from models.optimiser import Optimiser

SAVE_EVERY = 100  # steps
REFINING = {"finder": 0.4, "classifier": 0.2}  # of the rate of learning, when starting from the shipped weights


@dataclass(frozen=True)
class Plan:
    run: Path  # where checkpoints go
    art: Path | None = None
    photos: Path | None = None
    device: str = "cpu"
    refine: bool = False  # start from the shipped weights, not from nothing
    deck: str = "standard"


def fit(name: str, steps: int, plan: Plan, threads: int) -> None:
    run, device = plan.run, plan.device
    torch.set_num_threads(threads)
    cv2.setNumThreads(1)
    checkpoint = run / f"{name}.pt"
    saved = torch.load(checkpoint, device) if checkpoint.exists() else None
    first = saved["step"] if saved else 0
    if first >= steps:
        return
    seed = first * len(LESSONS) + list(LESSONS).index(name)  # a resumed run sees new pictures
    torch.manual_seed(seed)
    maker = MixedTiles(load_art(plan.art), seed, label_photos(plan.photos, run) if plan.photos else [], plan.deck)
    lesson = LESSONS[name](maker, Random(seed), run, torch.device(device))
    lesson.model.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    if plan.refine and not saved:
        inherit(name, lesson.model, lesson.loss, plan.deck)
    optimiser = Optimiser(lesson.model, lesson.RATE * (REFINING[name] if plan.refine else 1))
    if saved:
        optimiser.restore(saved)
    run.mkdir(parents=True, exist_ok=True)
    line = list(LESSONS).index(name)
    losses = []
    with tqdm(range(first, steps), name, steps, initial=first, position=line, mininterval=5) as bar:
        for step in bar:
            loss = lesson.loss()
            optimiser.step(loss, step, steps)
            losses.append(loss.item())
            if (step + 1) % SAVE_EVERY == 0 or step + 1 == steps:
                optimiser.save(checkpoint, step + 1)
                bar.set_postfix(loss=f"{sum(losses) / len(losses):.3f}", refresh=False)
                losses.clear()
