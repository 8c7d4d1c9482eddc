ICON = 16
LARGE: dict[str, str] = {}


def small_width(name: str) -> int:
    return 9 if name.startswith(("key-", "warning", "bank-")) else 0
