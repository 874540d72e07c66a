"""Renders tricks and bare tables as a webcam sees them, with where each card truly lies."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from datasets.drawing.sprites import turn
from datasets.games import props
from datasets.games.camera import Camera
from datasets.games.film import Place, snapshot
from datasets.games.stills import Lying, Photographer, at_seats
from scorekeeper.cards import DECK
from vision.index import Array, transformed

HEAP_SPREAD = 32  # millimetres; how far from the middle a card that is thrown on a heap lands
FACE_DOWN_SHARE = 0.15


@dataclass(frozen=True)
class TrueCard:
    corners: Array
    face_up: bool
    visible: float  # the share of it that no other card covers


@dataclass(frozen=True)
class Shot:
    picture: Array
    cards: list[TrueCard]


def _corners(prop: props.Prop, place: Place) -> Array:
    """In millimetres on the table."""
    sprite, scale = prop
    about_middle = (sprite.corners() - sprite.corners().mean(0)) * scale
    return transformed(about_middle, turn(place.angle, place.at.real, place.at.imag))


def true_cards(lying: Lying, photographer: Photographer, camera: Camera) -> list[TrueCard]:
    deck = props.deck(photographer.deck)
    on_table = [_corners(deck[name], place) for name, place in lying]
    owners, areas = np.zeros((1000, 1000), np.uint8), []
    for number, corners in enumerate(on_table, 1):
        cv2.fillConvexPoly(owners, (corners + 500).round().astype(np.int32), number)
        areas.append(np.count_nonzero(owners == number))
    return [
        TrueCard(transformed(corners, camera.plane()), name != "back", np.count_nonzero(owners == number) / area)
        for number, ((name, _), corners, area) in enumerate(zip(lying, on_table, areas, strict=True), 1)
    ]


def _scatter(spread: float, rng: Random) -> complex:
    return complex(rng.gauss(0, spread), rng.gauss(0, spread))


def trick(photographer: Photographer, camera: Camera, heaped: bool) -> Shot:
    """Four cards, each before its player or all on one heap. Now and then one is face down."""
    rng = photographer.rng
    lying = at_seats(list(enumerate(rng.sample(DECK, 4))), rng)
    if heaped:
        lying = [(name, Place(_scatter(HEAP_SPREAD, rng), place.angle + rng.gauss(0, 0.4))) for name, place in lying]
    lying = [("back" if rng.random() < FACE_DOWN_SHARE else name, place) for name, place in lying]
    return Shot(photographer.shoot(lying, camera), true_cards(lying, photographer, camera))


def bare_table(photographer: Photographer, camera: Camera) -> Shot:
    """No card, but up to three arms, and a glass."""
    rng = photographer.rng
    things = {"glass": props.glass()} | {f"arm {n}": props.arm(rng) for n in range(rng.randint(0, 3))}
    lying = []
    for name in things:
        angle = rng.uniform(0, 2 * np.pi)
        towards_its_player = complex(-np.sin(angle), np.cos(angle))
        lying.append((name, Place(towards_its_player * props.ARM_LENGTH / 2 + _scatter(60, rng), angle)))
    return Shot(snapshot(lying, things, photographer.cloth, camera, rng), [])
