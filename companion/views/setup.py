"""The set-up of a game: which one, the players and their seats, the house rules and the camera."""

from companion.actions import Action, Field, Form, sentence
from companion.commands.rule_forms import preset_action
from companion.commands.setup import (
    AddPlayers,
    CancelSetup,
    FinishSetup,
    MovePlayer,
    SaveRules,
    SetGame,
    SetRule,
    TakePreset,
)
from companion.game_draft import GameDraft, presets_of
from companion.preferences import MOST_REMEMBERED
from companion.setup_state import SetupPlayers, SetupRule, SetupRules, SetupScreen, SetupSeat, SetupStep
from companion.views.home import for_how_many
from companion.views.seats import round_the_ring, sides_of
from companion.views.setup_camera import setup_camera
from companion.workspace import Workspace
from scorekeeper import InputError
from scorekeeper.games import KINDS
from scorekeeper.players import counted, listed, match


def _players_problem(draft: GameDraft) -> str:
    kind = KINDS[draft.kind]
    fewest, most = kind.seats
    if len(draft.players) < fewest:
        more = "more player" if draft.players else "player"
        return f"Add {counted(fewest - len(draft.players), more)}."
    if len(draft.players) > most:
        return f"{kind.title} is for {for_how_many(draft.kind)}. Take {counted(len(draft.players) - most, 'name')} off."
    return ""


def _players(draft: GameDraft, sides: list[tuple[str, ...]], workspace: Workspace) -> SetupPlayers:
    partners = {player: [other for other in side if other != player] for side in sides for player in side}
    seats = []
    for seat, player in enumerate(draft.players):
        actions = (
            Action(f"Move {player} a seat back", MovePlayer(player, -1), name="earlier"),
            Action(f"Move {player} a seat on", MovePlayer(player, 1), name="later"),
            Action(f"Take {player} off", MovePlayer(player), name="remove"),
        )
        note = f"with {listed(partners[player])}" if partners.get(player) else ""
        seats.append(SetupSeat(player, note, *round_the_ring(seat, len(draft.players)), actions))
    names = dict.fromkeys([*workspace.last_evening.players, *workspace.saved_games.players])
    known = [Action(name, AddPlayers(name, whole=True)) for name in names if not match(name, draft.players)]
    about = f"{for_how_many(draft.kind)}, clockwise."
    if any(partners.values()):
        about += " Partners sit opposite."
    add = Form("Add a player", AddPlayers(), (Field("names", "text", "Name"),), "Add")
    return SetupPlayers(about, tuple(seats), tuple(known[:MOST_REMEMBERED]), add)


def _rules(draft: GameDraft) -> tuple[SetupRules, str]:
    """The rules, and a line that sums them up."""
    rules, standard = draft.rules, type(draft.rules)()
    presets, problem = presets_of(draft.kind)
    sentences, usual = rules.sentences(), standard.sentences()
    each = []
    for name, about in rules.described().items():
        change = Action("Change", SetRule(name), hint=about.label)
        each.append(SetupRule(name, about.label, sentences[name], sentences[name] != usual[name], change))
    named = next((preset.title for preset in presets if preset.rules == rules), "")
    summary = named or " ".join(f"{difference}." for difference in rules.differences(standard))
    if problem:
        summary = f"{sentence(summary)} Your own rules cannot be read: {problem}"
    offered = tuple(preset_action(preset, rules, TakePreset(preset.name)) for preset in presets)
    save = Action("Keep these rules under a name…", None if named else SaveRules(), name="save")
    return SetupRules(offered, tuple(each), save), summary


def setup_screen(draft: GameDraft, workspace: Workspace) -> SetupScreen:
    camera = setup_camera(draft, workspace)
    chosen = next(choice.label for choice in camera.choices if choice.checked)
    camera_step = SetupStep("camera", "What watches the table?", chosen)
    cancel = Action("Cancel", CancelSetup(), name="cancel")
    if draft.camera_only:
        return SetupScreen("Camera", (camera_step,), camera, Action("Use this", FinishSetup(), True), cancel)
    title = KINDS[draft.kind].title
    players_problem, rules_problem, sides = _players_problem(draft), "", []
    if not players_problem:
        try:
            sides = sides_of(draft.game())
        except InputError as error:
            rules_problem = sentence(error)
    rules, rules_summary = _rules(draft)
    steps = (
        SetupStep("game", "What are you playing?", title),
        SetupStep("players", "Who is playing?", listed(draft.players), players_problem),
        SetupStep("rules", "By which rules?", rules_summary, rules_problem),
        camera_step,
    )
    problem = players_problem or rules_problem
    start = Action(f"Start {title}", None if problem else FinishSetup(), True, hint=problem, name="start")
    games = tuple(
        Action(kind.title, SetGame(name), checked=name == draft.kind, hint=for_how_many(name), name=name)
        for name, kind in KINDS.items()
    )
    return SetupScreen("New game", steps, camera, start, cancel, games, _players(draft, sides, workspace), rules)
