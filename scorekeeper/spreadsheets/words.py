"""What the words that head a sheet's rows and columns stand for, in the languages of the decks that are read."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache


class Means(Enum):
    ROUND = auto()
    GAME = auto()
    PLAYER = auto()
    DATE = auto()
    POINTS = auto()
    TOTAL = auto()
    EXTRA = auto()
    REMARK = auto()
    ASIDE = auto()  # something that is kept beside the points, such as the dealer or an average


_WORDS = {
    Means.ROUND: "round, rounds, rnd, rd, r, deal, deals, hand, hands, h, d, #, no, nr, n°, num, number, turn, hole, "
    "week, runde, spiel, manche, tour, donne, ronde, ronda, mano, giro, rodada, runda, omgång, giv, kierros, jako, "
    "rozdanie, раунд, сдача",
    Means.GAME: "game, g, match, partie, partida, partita, spel, spil, peli, gra, игра",
    Means.PLAYER: "player, players, name, names, team, teams, who, spieler, joueur, joueurs, nom, speler, naam, "
    "jugador, nombre, giocatore, nome, spelare, namn, spiller, navn, pelaaja, nimi, gracz, игрок, имя",
    Means.DATE: "date, day, played on, when, datum, dato, data, fecha, päivä, дата",
    Means.POINTS: "points, point, pts, score, scores, punkte, punten, puntos, punti, poäng, pisteet, punkty, очки",
    Means.TOTAL: "total, totals, tot, sum, sums, subtotal, sub total, grand total, running total, running, so far, "
    "final, final score, total score, total points, overall, check, σ, ∑, summe, gesamt, somme, totaux, totaal, som, "
    "totale, suma, summa, totalt, i alt, yhteensä, razem, итого, всего, сумма",
    Means.EXTRA: "extra, penalty, penalties, bonus, adjust, adjustment, correction, start, handicap, brought over, "
    "carried over, brought forward, strafe, übertrag",
    Means.REMARK: "remark, remarks, note, notes, comment, comments, bemerkung, bemerkungen, notiz, notizen, "
    "remarque, remarques, opmerking, opmerkingen, notas, kommentar, uwagi, примечание",
    Means.ASIDE: "dealer, trump, trumps, pass, passing, bid, bids, tricks, bags, cards, phase, contract, maker, moon, "
    "winner, loser, leader, wins, losses, games, played, rank, place, position, pos, average, avg, mean, best, "
    "worst, highest, lowest, difference, diff, behind, time, table, id, geber, platz, rang, schnitt, donneur",
}
_MEANINGS = {word: means for means, words in _WORDS.items() for word in words.split(", ")}


def plain(text: str) -> str:
    """A heading without its case, its punctuation, or a unit in brackets."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(re.sub(r"\(.*\)|[.:_*-]", " ", text).split())


@lru_cache(maxsize=4096)
def meaning(text: str) -> Means | None:
    """What a heading or a label stands for; None for one that may be a name. "Round 3" and "3rd" are rounds."""
    words = plain(text)
    if re.fullmatch(r"\d+(?:st|nd|rd|th)?(?: round| deal| hand)?", words):
        return Means.ROUND
    if numbered := re.fullmatch(r"(\D+?) ?(?:#? ?\d+|#| no| nr| number)", words):
        if _MEANINGS.get(numbered[1]) in (Means.ROUND, Means.GAME):
            return _MEANINGS[numbered[1]]
        return None  # "Player 1" and "Team 2" are names
    if words in ("r", "h", "d", "g"):  # with no number, an initial
        return None
    if words.startswith(("total after", "total so far")):
        return Means.TOTAL
    return _MEANINGS.get(words)
