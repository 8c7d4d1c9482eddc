from reader.vision.strips import CARD_BY_SLOTS

# As transcribed from real sets, so that the table does not merely agree with its own formula.
PRINTED = {
    "bank": "..R.R ..L.L ..RR. ..LRR",
    "property": """.RR.. .RL.R .RR.L .RLR. .RRRR .RLRL .RRL. .RLLR .RRLL .LL.. .LR.R .LL.L .LRR.
        .LLRR .LRRL .LLL. .LRLR .LLLL R.R.. R.L.R R.R.L R.LR.""",
    "event": """RLR.. RLL.R RLR.L RLLR. RLRRR RLLRL RLRL. RLLLR RLRLL L.L.. L.L.L L.RR. L.LRR
        L.RRL L.LL. L.RLR L.LLL LRR.. LRL.R LRR.L LRLR. LRRRR LRLRL""",
}


def test_all_49_strips_name_their_cards():
    assert {slots: card.name for slots, card in CARD_BY_SLOTS.items()} == {
        slots: f"{kind}-{number}"
        for kind, strips in PRINTED.items()
        for number, slots in enumerate(strips.split(), 1)
    }
