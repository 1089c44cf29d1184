from django.db import migrations
from django.db.models import F


def fill_controllers(apps, schema_editor):
    apps.get_model("games", "Seat").objects.filter(resigned=False).update(controller=F("player"))


def fill_awaited_seats(apps, schema_editor):
    under_way = apps.get_model("games", "Match").objects.filter(status__in=["playing", "deal_over"])
    for match in list(under_way):
        if deal := match.deals.order_by("number").last():
            people = match.seats.filter(bot="", stand_in=False, resigned=False)
            if match.status == "playing":
                turn = (deal.dealer + deal.plays.count() + 1) % match.seat_count
                awaited = people.filter(number=turn)
            else:
                awaited = people.filter(ready_after__lt=deal.number)
            match.awaited_seats = sum(1 << seat.number for seat in awaited)
            match.save(update_fields=["awaited_seats"])


class Migration(migrations.Migration):
    dependencies = [("games", "0003_events_and_controllers")]

    operations = [
        migrations.RunPython(fill_controllers, migrations.RunPython.noop),
        migrations.RunPython(fill_awaited_seats, migrations.RunPython.noop),
    ]
