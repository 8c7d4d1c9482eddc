"""The codes that people have enrolled as cards."""

from collections.abc import Iterable, Mapping

from reader.cards.deck import Deck
from reader.games.cards import CARD_BY_NAME, Card
from reader.store.database import Database


class EnrolledCards:
    """A `KeptDeck`. `deck` is one object for good, and follows each change once that is on disk."""

    def __init__(self, database: Database) -> None:
        self._database = database
        rows = database.query("SELECT code, card FROM enrolled ORDER BY rowid", ())
        self.deck = Deck({code: CARD_BY_NAME[name] for code, name in rows if name in CARD_BY_NAME})

    def change(self, add: Mapping[str, Card], forget: Iterable[str] = ()) -> None:
        gone = set(forget)
        with self._database.transaction() as connection:
            connection.executemany("DELETE FROM enrolled WHERE code = ?", [(c,) for c in gone])
            connection.executemany(
                "INSERT OR REPLACE INTO enrolled (code, card) VALUES (?, ?)",
                [(code, card.name) for code, card in add.items()],
            )
        kept = {code: card for code, card in self.deck.enrolled.items() if code not in gone}
        self.deck.become({**kept, **add})
