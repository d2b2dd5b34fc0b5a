"""Sends a customer's question to a team, and prices a return."""

RETURN_DAYS = 30
_TEAMS = {
    "returns": ("return", "refund", "broken", "exchange"),
    "shipping": ("ship", "deliver", "parcel", "track"),
    "billing": ("invoice", "charge", "card", "pay"),
}


def team_for(question: str) -> str:
    for team, words in _TEAMS.items():
        if any(word in question.lower() for word in words):
            return team
    return "general"


def refund(price: int, days: int, *, is_opened: bool = False) -> int:
    """In cents. An opened item loses a tenth."""
    if price < 0:
        raise ValueError("a price cannot be negative")
    if days > RETURN_DAYS:
        return 0
    return price - price // 10 if is_opened else price
