"""Time `tefuda advise` from the shell to its answer, with a warm cache and at the default size."""

from .commands import tefuda
from .timing import ROUNDS, Figure

POSITIONS = {
    "mpourloto": ["--hand", "JH 9H AS 10S 7D", "--turned", "8H", "--seat", "1"],
    "kanpai": ["--hand", "1K 1H 2K 2T 3K 3H 4K 4R 5K 5T 9K", "--stock-left", "12"],
    "kakeya": ["--hand", "AS KS 7S 2S QH 9H 4H AD 8D 3D JC 6C 5C", "--trumps", "S"],
    "tycoon": ["--hand", "3C 3H 5D 6S 6H 8C 9D JC JS QH KD AS 2H JK"],
    "mpourloto from memory": ["--hand", "JH AS 7D 8C", "--trumps", "H", "--taker", "0", "--won", "40,31"],
    "kakeya from memory": ["--hand", "AS 7S QH 9H 4D", "--trumps", "S", "--trick", "KH 2H", "--won", "5,4"],
    "tycoon from memory": ["--hand", "5D 9C 9H KS 2H", "--top", "7S", "--held", "5,3,6,2"],
}


def measure() -> list[Figure]:
    figures = []
    for name, position in POSITIONS.items():
        _cold, *warm = (tefuda("advise", name.split()[0], *position).seconds for _ in range(1 + ROUNDS))
        figures.append(Figure(f"advise {name}", warm, "s"))
    return figures
