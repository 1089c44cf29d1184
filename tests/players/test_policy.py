from django.contrib.auth.models import AnonymousUser

from players.models import Player
from players.policy import Person, may_know, may_watch, rights_of, seen_by_anyone
from tests.support.matches import player

MAMA, BABCIA = Person(1, "Mama", "", None), Person(2, "Babcia", "", None)
STAS, ZOSIA = Person(3, "Staś", "", MAMA.pk), Person(4, "Zosia", "", MAMA.pk)


def test_only_an_adult_has_any_rights():
    assert all(rights_of(MAMA))
    assert not any(rights_of(STAS) + rights_of(AnonymousUser()) + rights_of(None))


def test_a_child_is_known_and_watched_only_by_its_family_and_its_table():
    visitors = (MAMA, ZOSIA, BABCIA)
    assert [may_know(STAS, visitor) for visitor in visitors] == [True, True, False]
    assert [may_watch([STAS], visitor) for visitor in visitors] == [True, True, False]
    assert may_watch([STAS, BABCIA], BABCIA)
    assert may_watch([MAMA], BABCIA)


def test_the_database_and_the_rights_agree_on_who_is_seen(db):
    everyone = [mama := player("Mama"), player("Staś", parent=mama)]
    seen = [each for each in everyone if rights_of(each).be_seen_by_anyone]
    assert list(Player.objects.filter(seen_by_anyone())) == seen == [mama]
