"""Reads seeded pictures and counts the results: `python -m emulator.pictures.trial`."""

import time
from collections.abc import Callable
from typing import NamedTuple

import click
import numpy as np

from emulator.pictures import scenes
from reader.vision.frames import read_frame
from reader.vision.search import find_codes

FIRST_SEED = 2_000_000
"""The reader's thresholds were chosen on seeds below this; for `hidden-bar`, below 5,000,000."""
KINDS: dict[str, Callable[[int], scenes.Picture]] = {
    "boxed": scenes.boxed_card,
    "on-clutter": scenes.boxed_card_on_clutter,
    "hidden-bar": scenes.hidden_bar,
    "qr": scenes.qr_card,
    "code-128": scenes.code_128_card,
    "no-card": scenes.no_card,
}


class Trial(NamedTuple):
    read: int
    unread: int
    wrong_seeds: list[int]
    """Pictures that gave any code other than their own."""
    frame_times_ms: list[float]
    """CPU time for each 640x480 frame, strip and barcodes together, without the rendering."""


def run_trial(
    pictures: int = 2000, kind: str = "boxed", first_seed: int = FIRST_SEED, as_photo: bool = False
) -> Trial:
    codes_in = find_codes if as_photo else read_frame
    read, wrong_seeds, frame_times_ms = 0, [], []
    codes_in(KINDS[kind](first_seed).grey)  # The first call loads code and fills caches.
    for seed in range(first_seed, first_seed + pictures):
        picture = KINDS[kind](seed)
        started_s = time.thread_time()
        codes = codes_in(picture.grey)
        frame_times_ms.append((time.thread_time() - started_s) * 1000)
        if any(code != picture.code for code in codes):
            wrong_seeds.append(seed)
        elif codes:
            read += 1
    return Trial(read, pictures - read - len(wrong_seeds), wrong_seeds, frame_times_ms)


@click.command()
@click.option("--pictures", default=2000, type=click.IntRange(1), help="Of each kind.")
@click.option("--kind", "kinds", multiple=True, type=click.Choice(list(KINDS)), default=list(KINDS))
@click.option("--first-seed", default=FIRST_SEED, type=click.IntRange(0))
@click.option("--as-photo", is_flag=True, help="Search each as `tapbank cards read` does.")
def command(pictures: int, kinds: tuple[str, ...], first_seed: int, as_photo: bool) -> None:
    """Read rendered pictures. Exits with 1 if any gives a wrong code."""
    any_wrong = False
    for kind in kinds:
        trial = run_trial(pictures, kind, first_seed, as_photo)
        median, p99, worst = np.percentile(trial.frame_times_ms, (50, 99, 100))
        click.echo(
            f"{kind}: {trial.read} read ({trial.read / pictures:.1%}), {trial.unread} unread, "
            f"{len(trial.wrong_seeds)} wrong; ms a frame: median {median:.1f}, p99 {p99:.1f}, "
            f"worst {worst:.1f}"
        )
        if trial.wrong_seeds:
            any_wrong = True
            click.echo(f"  wrong seeds: {', '.join(map(str, trial.wrong_seeds))}")
    raise SystemExit(any_wrong)


if __name__ == "__main__":
    command()
