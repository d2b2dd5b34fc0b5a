from shop.support import refund, team_for


def test_a_question_goes_to_its_team():
    assert team_for("Where is my parcel?") == "shipping"


def test_any_other_question_goes_to_the_general_desk():
    assert team_for("Are you open on Sundays?") == "general"


def test_a_return_on_the_last_day_is_refunded():
    assert refund(2000, days=30) == 2000


def test_a_late_return_is_not():
    assert refund(2000, days=31) == 0


def test_an_opened_item_loses_a_tenth():
    assert refund(2000, days=1, is_opened=True) == 1800
