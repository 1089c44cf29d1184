from django.db import migrations


def settle_as_they_were(apps, schema_editor):
    """By the rule of their day, so that no stored rating changes."""
    Match = apps.get_model("games", "Match")
    plays = apps.get_model("games", "Play").objects.filter(made_by="stand_in")
    bots = apps.get_model("games", "Seat").objects.exclude(bot="")
    reasons = {
        "abandoned": {"status": "abandoned"},
        "bots": {"pk__in": bots.values("match")},
        "hints": {"hinted": True},
        "stand_in": {"pk__in": plays.values("deal__match")},
        "yes": {},
    }
    ended = Match.objects.filter(imported=False, started_at__isnull=False, ended_at__isnull=False)
    for reason, condition in reasons.items():
        ended.filter(rated="", **condition).update(rated=reason)


class Migration(migrations.Migration):
    dependencies = [("games", "0005_what_a_player_is_told")]

    operations = [migrations.RunPython(settle_as_they_were, migrations.RunPython.noop)]
